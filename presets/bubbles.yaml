version: 1
description: Bubbles that wobble upwards and pop
duration: 3
loop: true
params:
  tint: "#3fb0f5"
  highlight: "#9fe4ff"
  amount: 6                     # large bubbles a second
emitters:
  - name: fizz
    rate: 16
    shape: {line: 150}
    life: 1.6..2.8
    size: 6..14
    color: $tint
    texture: bubble
    forces: {gravity: [0, 170], drag: 1.6..2.4, noise: {strength: 70, wavelength: 70}}
    over_life: {size: {0: 0, 0.1: 0.8, 0.92: 1, 1: 0}}
  - name: large
    rate: $amount
    shape: {line: 130}
    life: 1.9..2.6
    velocity: [-70..70, 20]
    size: 22..58
    color: $tint..$highlight
    texture: bubble
    forces: {gravity: [0, 200], drag: 1.8, noise: {strength: 60, wavelength: 120}}
    over_life:
      size: {stops: {0: 0, 0.25: 0.8, 1: 1}, ease: out}
      width: {stops: [1, 1.08, 0.94, 1.06, 0.95, 1.05, 0.96, 1.04, 1], ease: in_out}
      height: {stops: [1, 0.92, 1.06, 0.94, 1.05, 0.95, 1.04, 0.96, 1], ease: in_out}
    on_death: [{emitter: skin, inherit: {velocity: 0.3}}, {emitter: spray, inherit: {velocity: 0.3}}]
  - name: skin
    burst: 1
    life: 0.14
    size: 52
    rotation: 0..360
    color: $highlight
    texture: shock
    over_life: {size: [0.8, 1.1], erode: [0.4, 1]}
  - name: spray
    burst: 8
    shape: {circle: 18, edge: true}
    life: 0.18..0.28
    speed: 70..130
    direction: outward
    size: 2.5..4
    color: $tint
    texture: disc
    forces: {drag: 6, gravity: [0, -150]}
    over_life: {size: [1, 0]}
