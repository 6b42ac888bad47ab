version: 1
description: Hot air that bends what is behind it; bake it with --pass distort, or over a --background image
duration: 2
loop: true
params:
  strength: 4                   # the furthest that one eddy moves the scene
  width: 110
  tint: "#ff9a3c"
camera: {view: [250, 250], center: [0, 98]}
emitters:
  - &eddies
    name: thin-air
    rate: 45
    shape: {line: $width}
    life: 1.3..1.7
    speed: 110..150
    spread: 9
    size: 26..52
    aspect: 1.3..1.9
    rotation: -20..20
    texture: dot
    distort: $strength
    forces: &air {drag: 0.3, noise: {strength: 70, wavelength: 90}}
    over_life: {size: [0.6, 1.25], opacity: {0: 0, 0.15: 1, 0.5: 0.7, 1: 0}}
  - {<<: *eddies, name: cool-air, distort: -$strength}
  - name: warmth
    rate: 5
    shape: {line: $width * 0.6}
    position: [0, 12]
    life: 1
    speed: 20
    size: $width * 1.2
    aspect: 2.2
    color: $tint
    opacity: 0.16
    blend: additive
    over_life: {opacity: [0, 1, 0]}
  - name: embers
    rate: 7
    shape: {line: $width}
    life: 0.9..1.5
    speed: 110..170
    spread: 12
    size: 4..7
    aspect: 1
    stretch: 0.03
    color: $tint
    intensity: 2.2
    blend: additive
    forces: *air
    over_life: {opacity: {0: 0, 0.1: 1, 0.6: 1, 1: 0}, size: [1, 0.5]}
