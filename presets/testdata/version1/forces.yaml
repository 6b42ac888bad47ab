# Every stepped force, and every kind of sub-emitter.
version: 1
duration: 1
emitters:
  - {name: swirl, burst: 4, shape: {circle: 30, edge: true}, texture: square, size: 5, life: 2, over_life: {speed: [1, 0.2]},
     forces: {radial: 10..20, tangential: 30, noise: {strength: 90, wavelength: 40}, vortex: {speed: 200, radius: 30}, attract: {strength: 60, radius: 20}}}
  - {name: ball, burst: 2, life: 0.7, speed: 60, spread: 60, color: orange, texture: tile.png, trail: {life: 0.2, width: 4, texture: square},
     forces: {gravity: [0, -500], floor: {y: -20, bounce: 0.4..0.6, friction: 0.3}},
     on_birth: chip, on_hit: {emitter: chip, scale: 0.5}, on_death: {emitter: chip, inherit: {velocity: 0.5, color: 1}}, on_update: wake}
  - {name: chip, burst: 2, life: 0.5, speed: 40, spread: 180, size: 4, texture: square}
  - {name: wake, rate_over_distance: 0.05, life: 0.3, size: 3, color: lime, texture: square}
