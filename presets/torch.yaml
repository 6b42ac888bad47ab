version: 1
description: One slender, licking flame, for a torch or a brazier
duration: 1
loop: true
params:
  wind: 0
  lift: 420                     # the updraught
emitters:
  - name: light
    burst: 1
    life: forever
    position: [0, 32]
    size: 115
    color: "#ff6a1a"
    opacity: 0.8
    blend: additive
  - name: tongues
    rate: 30
    shape: {line: 10}
    life: 0.45..0.62
    speed: 10..30
    size: 72..92
    aspect: 1.8
    rotation: 85..95
    anchor: [0.25, 0.5]
    texture: flame
    flip: y
    softness: 0.2
    ramp: {0.1: "#8a1408", 0.3: "#e03a0a", 0.5: "#ff8014", 0.8: "#ffcc40"}
    forces: &draught {gravity: [$wind, $lift], drag: 1, noise: {strength: 130, wavelength: 80, speed: 2}}
    over_life:
      size: {0: 0.6, 0.25: 1, 1: 0.55}
      opacity: {0: 0, 0.12: 1}
      heat: [0.8, 0.65, 0.4]
      erode: {0.3: 0, 1: 1}
      additive: 0.2
  - name: heart
    rate: 20
    life: 0.3..0.38
    size: 48..60
    aspect: 1.8
    rotation: 85..95
    anchor: [0.25, 0.5]
    texture: flame
    flip: y
    softness: 0.4
    ramp: {0.2: "#ffa01e00", 0.45: "#ffc93c", 0.75: "#fff0a0", 1: "#fffdf2"}
    forces: *draught
    over_life:
      opacity: {0: 0, 0.25: 1}
      heat: [1.2, 0.7]
      erode: {0.35: 0, 1: 1}
  - name: embers
    rate: 6
    position: [0, 25]
    life: 0.45..0.65
    speed: 70..120
    spread: 25
    size: 1.6..2.6
    aspect: 1
    stretch: 0.03
    texture: needle
    forces: {gravity: [$wind, 160], drag: 1.2, noise: {strength: 260, wavelength: 60}}
    over_life:
      color: ["#ffe9a0", "#ffa126", "#e8400c"]
      size: {0.6: 1, 1: 0}
