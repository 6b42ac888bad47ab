# Something for each pass.
version: 1
duration: 0.6
camera: {view: [80, 80]}
emitters:
  - {name: puffs, burst: 5, speed: 15..40, spread: 180, size: 30, spin: 90, texture: smoke, lit: true}
  - {name: ball, burst: 1, position: [-20, 20], velocity: [30, -10], size: 24, texture: square, surface: sphere, color: teal}
  - {name: sparks, burst: 4, speed: 50, spread: 180, size: 14, color: orange, blend: additive}
  - {name: heat, burst: 1, size: 50, distort: 4}
