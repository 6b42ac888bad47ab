version: 1
description: A shower of welding sparks that skip along the floor
duration: 1.5
loop: true
params:
  amount: 130                    # sparks a second
  angle: 75
  drop: -70                     # the floor's height
post:
  bloom: {strength: 1, radius: 0.025, threshold: 0.3}
emitters:
  - name: light
    rate: 20
    life: 0.12
    size: 90..150
    color: "#ff8a2a"
    opacity: 0.4..0.7
    blend: additive
    over_life: {opacity: [1, 0]}
  - name: shower
    rate: $amount
    life: 0.6..1.3
    speed: 110..370
    direction: $angle
    spread: 48
    size: 2..4
    aspect: 1
    stretch: 0.075
    anchor: [0.9, 0.5]
    texture: needle
    forces: {gravity: [0, -560], drag: 1.5, floor: {y: $drop, bounce: 0.3..0.55, friction: 0.3}}
    over_life:
      color: &cooling {0: "#fffbe8", 0.25: "#ffd24d", 0.65: "#ff8a1c", 1: "#e0380c"}
      size: {0.7: 1, 1: 0}
  - name: spitters              # a few burst in the air
    rate: 6
    life: 0.25..0.45
    speed: 260..400
    direction: $angle
    spread: 45
    size: 3.5
    aspect: 1
    stretch: 0.07
    anchor: [0.9, 0.5]
    color: "#ffe9a0"
    texture: needle
    forces: {gravity: [0, -560], drag: 1.3}
    on_death: {emitter: splinters, inherit: {velocity: 0.3}}
  - name: splinters
    burst: 7
    life: 0.12..0.25
    speed: 90..220
    spread: 180
    size: 1.8
    aspect: 1
    stretch: 0.07
    texture: needle
    forces: {drag: 6}
    over_life: {color: *cooling, size: {0.5: 1, 1: 0}}
  - name: contact
    rate: 30
    life: 0.07
    size: 30..64
    rotation: 0..360
    color: "#fff6d8"
    texture: impact
    over_life: {size: [1, 0.5]}
