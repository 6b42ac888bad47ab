version: 1
description: A campfire, with tongues that tear off and a few embers
duration: 1.5
loop: true
params:
  width: 64                     # of the fire's bed
  lift: 330                     # the updraught
  wind: 0
emitters:
  - name: light
    burst: 1
    life: forever
    position: [0, 48]
    size: 170
    color: "#ff5a14"
    opacity: 0.8
    blend: additive
  - name: tongues
    rate: 44
    shape: {line: $width}
    position: [0, 0..10]
    life: 0.55..0.85
    speed: 10..40
    size: 85..125
    aspect: 1.9
    rotation: 82..98
    anchor: [0.25, 0.5]
    texture: flame
    flip: y
    softness: 0.25
    ramp: {0.1: "#6e1008", 0.3: "#d42e0a", 0.5: "#ff7412", 0.75: "#ffc234", 1: "#fff2b0"}
    forces: &draught
      gravity: [$wind, $lift]
      drag: 1
      attract: {strength: 210, center: [0, 90]}   # draws the flames to a point
      noise: {strength: 110, wavelength: 90, speed: 1.4}
    over_life:
      size: {0: 0.45, 0.25: 1, 1: 0.6}
      opacity: {0: 0, 0.12: 1}
      heat: [0.85, 0.65, 0.35]
      erode: {0.3: 0, 1: 1}
      additive: 0.22
  - name: bed                   # keeps the foot of the fire whole
    rate: 8
    life: 0.6
    position: [0, 6]
    size: 92
    aspect: 1.6
    texture: fireball
    flip: xy
    ramp: {0.15: "#d42e0a00", 0.4: "#f85c10", 0.9: "#ffc234"}
    over_life: {opacity: [0, 1, 1, 0], additive: 0.2}
  - name: heart                 # the steady, bright base
    rate: 24
    shape: {line: 30}
    life: 0.4..0.55
    speed: 10..30
    size: 65..90
    rotation: 82..98
    anchor: [0.25, 0.5]
    texture: flame
    flip: y
    softness: 0.4
    ramp: {0.2: "#ff8a1400", 0.45: "#ffb428", 0.75: "#ffe680", 1: "#fffbe6"}
    forces: *draught
    over_life:
      size: {0: 0.6, 0.3: 1, 1: 0.8}
      opacity: {0: 0, 0.2: 0.9}
      heat: [1, 0.5]
      erode: {0.3: 0, 1: 1}
      additive: 0.3
  - name: embers
    rate: 14
    position: [0, 30]
    shape: {line: $width}
    life: 0.6..0.95
    speed: 70..130
    spread: 25
    size: 2..3.5
    aspect: 1
    stretch: 0.035
    texture: needle
    forces: {gravity: [$wind, 170], drag: 1.2, noise: {strength: 260, wavelength: 70}}
    over_life:
      color: ["#ffe9a0", "#ffa126", "#e8400c"]
      size: {0.6: 1, 1: 0}
