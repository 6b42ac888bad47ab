duration: 0.2
gas: {box: [60, 80, 40], center: [0, 20], cells: 6, buoyancy: 500, swirl: 4, turbulence: 1, detail: 1, cooling: 1.2, drag: 0.6, wind: [9, 0], floor: true}
light: {direction: [1, 2, 1], color: gold, ambient: navy, shadow: 2, glow: 1}
recolor: teal
density: 1
time_scale: 1
emitters:
  - name: fire
    burst: 12
    rate: 40
    prewarm: 0.1
    life: 0.3
    size: 9..12
    speed: 40
    spread: 60
    position: [0, 1, 0]
    shape: {sphere: 8}
    texture: dot.png
    gas: {follow: 1, heat: 1.5, expand: 2, push: 0.5, burn: 0.1, mixing: 20}
    lit: {crust: 0.5, soot: 0.8}
    ramp: [black, red, white]
    sort: depth
  - {name: embers, burst: 3, life: 0.08, size: 4, texture: dot.png, gas: {follow: 0.5}, forces: {gravity: [0, -90], drag: 1}, trail: {life: 0.1, texture: dot.png}, on_death: puff}
  - {name: puff, burst: 2, size: 5, texture: dot.png, gas: {heat: 1}, lit: true}
