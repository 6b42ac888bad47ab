version: 1
description: A roaring jet of fire along +x, which ends in smoke
duration: 1
loop: true
size: 384x192
params:
  pressure: 620..760            # the jet's speed
  soot: "#57504e"
emitters:
  - name: smoke
    rate: 20
    position: [280, -12..30]
    life: 0.55..0.75
    velocity: [160..260, 0..50]
    size: 75..105
    rotation: -30..30
    color: $soot
    texture: smoke
    softness: 0.6
    forces: {drag: 2.5, gravity: [0, 170]}
    over_life: {size: [0.5, 1.15], opacity: {0: 0, 0.2: 0.9}, erode: {0.3: 0, 1: 1}}
  - name: light
    burst: 1
    life: forever
    position: [180, 5]
    size: 420
    aspect: 2.2
    color: "#ff5a14"
    opacity: 0.6
    blend: additive
  - name: billows
    rate: 80
    life: 0.55..0.75
    speed: $pressure
    direction: 0
    spread: 5
    size: 85..120
    rotation: 0..360
    spin: -200..200
    opacity: 0.8
    texture: fireball
    softness: 0.3
    ramp: {0.15: "#701a0c00", 0.3: "#b02c0ca0", 0.43: "#e8500c", 0.57: "#ff951c", 0.78: "#ffd95c", 1: "#fffbe6"}
    forces: {drag: 1.7, gravity: [0, 130], noise: {strength: 160, wavelength: 140, speed: 2}}
    over_life:
      size: {0: 0.08, 0.4: 0.55, 1: 1.1}
      heat: {0: 1.2, 0.35: 0.85, 0.7: 0.55, 1: 0.3}
      erode: {0.6: 0, 1: 1}
      additive: {0: 0.3, 1: 0.15}
  - name: jet
    rate: 50
    life: 0.16..0.26
    speed: $pressure
    direction: 0
    spread: 4
    size: 80..110
    aspect: 4.5
    facing: velocity
    anchor: [0.1, 0.5]
    texture: flame
    flip: y
    ramp: {0.2: "#ff7412", 0.5: "#ffc234", 0.9: "#fffbe6"}
    forces: {drag: 1.7}
    over_life: {height: [0.6, 2], erode: {0.3: 0, 1: 1}, additive: 0.3}
  - name: embers
    rate: 24
    position: [90, 0]
    life: 0.3..0.55
    speed: $pressure
    direction: 0
    spread: 15
    size: 2..3.5
    aspect: 1
    stretch: 0.03
    texture: needle
    forces: {drag: 1.7}
    over_life: {color: ["#ffe9a0", "#ffa126", "#e8400c"], size: {0.6: 1, 1: 0}}
