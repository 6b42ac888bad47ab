version: 1
description: A ring of force that races out along the ground
size: 384x256
params:
  tint: "#39b8ff"
  deep: "#2451e6"
  dirt: "#8b9bb5"
post:
  bloom: {strength: 0.8, radius: 0.03, threshold: 0.3}
emitters:
  - name: dust
    delay: 0.03
    burst: 70
    shape: {circle: 30, edge: true}
    turn: &ground {axis: [1, 0, 0], angle: -62}
    life: 0.44..0.56
    speed: 560..700
    direction: outward
    size: 50..80
    rotation: -30..30
    anchor: [0.5, 0.65]
    color: $dirt
    opacity: 0.5
    texture: smoke
    softness: 0.9
    forces: {drag: 5, gravity: [0, 60]}
    over_life: {size: [0.3, 1.1], erode: {0.2: 0, 1: 1}}
  - name: sheet                 # the ground, lit behind the front
    burst: 2
    life: 0.36
    size: 440
    rotation: 0..360
    facing: &plane {normal: [0, 0.883, 0.469]}
    texture: rays
    ramp: &energy {0: $deep, 0.45: $tint, 1: white}
    softness: 0.6
    over_life: {size: {stops: [0.4, 1], ease: out}, opacity: {0.2: 1, 1: 0}}
  - name: front
    burst: 1
    life: 0.5
    size: 390
    facing: *plane
    texture: shock
    ramp: *energy
    softness: 0.3
    intensity: 1.2
    over_life: &spread
      size: {stops: {0: 0.15, 0.3: 0.7, 1: 1}}
      erode: {0.45: 0, 1: 1}
  - name: second
    delay: 0.08
    burst: 2
    life: 0.36..0.45
    size: 230..310
    rotation: 0..360
    facing: *plane
    texture: shock
    ramp: *energy
    softness: 0.3
    over_life: *spread
  - name: streaks
    burst: 30
    shape: {circle: 20, edge: true}
    turn: *ground
    life: 0.2..0.4
    speed: 550..950
    direction: outward
    size: 3..5
    aspect: 1
    stretch: 0.09
    color: $tint..white
    texture: needle
    forces: {drag: 5}
    over_life: {size: {0.4: 1, 1: 0}}
  - name: spikes
    burst: 9
    life: 0.14..0.22
    speed: 200..420
    spread: 50
    size: 60..120
    aspect: 16
    facing: velocity
    anchor: [0.1, 0.5]
    color: $tint
    texture: needle
    forces: {drag: 6}
    over_life: {height: [1, 0]}
  - name: flash
    burst: 1
    life: 0.16
    size: 240
    aspect: 1.3
    texture: sparkle
    ramp: *energy
    over_life: {size: [1, 0.3], opacity: {0.5: 1, 1: 0}}
