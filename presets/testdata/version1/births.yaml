# Every shape, direction and birth value, with the motion that has a closed form.
version: 1
duration: 1
params: {tint: gold, most: 90}
emitters:
  - {name: box, rate: 12, prewarm: 0.2, life: 0.4..0.9, shape: {box: [40, 20, 10], edge: true}, speed: 20..$most, spread: 30, size: 8..14, aspect: 0.5..2,
     rotation: 0..360, spin: -200..200, color: $tint..red, opacity: 0.5..1, texture: square, forces: {gravity: [0, -90], drag: 0..2, wind: [30, 0]}}
  - {name: sphere, burst: [{count: 3, at: 0.1, every: 0.3, times: 2}], position: [-50..-40, 0], shape: {sphere: 15}, direction: outward, spread: 20, speed: 40,
     color: {pick: [cyan, "#ff00ff80", "oklch(0.8 0.15 140)"]}, texture: tile.png, over_life: {size: {stops: [1, 2], ease: out}, color: [white, blue]}}
  - {name: circle, rate: 20, rate_over_time: [0, 1], max_particles: 6, shape: {circle: 10}, direction: [1, 1, 1], spread: 25, speed: 50, velocity: [0..9, 0], turn: 90,
     path: {stops: [[40, -30], [60, 0], [40, 30]], smooth: true}, texture: tile.png, blend: additive, intensity: 1..2, stretch: 0.1}
  - {name: line, burst: 3, life: forever, shape: {line: 60}, space: local, turn: [0, 90, 30], position: [0, -45], texture: square, size: 5}
