version: 1
description: Rock that breaks apart, bounces and settles in its dust
params:
  tint: "#8f8a88"
  haze: "#d8c7ae"
  count: 12                     # large pieces
  drop: -70                     # the floor's height
emitters:
  - name: dust
    burst: 14
    shape: {circle: 25}
    life: 0.75..1.05
    speed: 60..300
    direction: outward
    size: 75..115
    rotation: -30..30
    color: $haze
    opacity: 0.55
    texture: smoke
    flip: x
    softness: 0.7
    forces: {drag: 6, gravity: [0, 30]}
    over_life: {size: {stops: [0.5, 1.2], ease: out}, erode: {0.1: 0, 1: 1}}
  - name: chips
    burst: 30
    shape: {circle: 25}
    life: 0.8..1.1
    velocity: [-210..210, 0..420]
    size: 4..10
    spin: -700..700
    color: $tint
    intensity: 0.7..1.1
    texture: rock
    forces: &fall {gravity: [0, -1100], drag: 0.8, floor: {y: $drop, bounce: 0.25..0.4, friction: 0.45}}
    over_life: &gone {size: {0.85: 1, 1: 0}}
  - name: chunks
    burst: $count
    shape: {circle: 30}
    life: 1.05..1.2
    velocity: [-190..190, 120..480]
    size: 22..50
    rotation: 0..360
    spin: -400..400
    color: $tint
    intensity: 0.85..1.15
    texture: rock
    forces: *fall
    over_life: *gone
  - name: crack
    burst: 1
    life: 0.09
    size: 170
    rotation: 0..360
    color: "#fff2d6"
    texture: impact
    softness: 0.05
    over_life: {size: [0.85, 1.15], erode: {0.2: 0, 1: 0.9}}
