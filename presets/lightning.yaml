version: 1
description: A bolt that strikes the ground, flickers and leaves sparks
params:
  tint: "#3f8fff"
  deep: "#4038e8"
  height: 300
post:
  bloom: {strength: 1, radius: 0.04, threshold: 0.45}
emitters:
  - name: sky                   # dark enough to show the bolt on white
    burst: {count: 1, every: 0.1, times: 3}
    position: [0, 140]
    life: 0.16
    size: 220
    aspect: 0.7
    color: $deep
    texture: mist
    over_life: {opacity: [0.6, 0]}
  - name: branches
    burst: {count: 1, every: 0.05, times: 6}
    life: 0.07
    size: $height
    aspect: 1.3
    rotation: -97..-83
    anchor: [0.97, 0.5]
    color: $deep..$tint
    texture: bolt
    flip: y
    over_life: {opacity: [1, 0.4]}
  - name: stroke                # three return strokes, each down a new path
    burst: {count: 1, every: 0.1, times: 3}
    life: 0.13
    size: $height
    aspect: 1
    rotation: -90
    anchor: [0.97, 0.5]
    texture: bolt
    ramp: &charge {0: $deep, 0.5: $tint, 0.9: white}
    flip: y
    over_life: {heat: [1.2, 0.4], opacity: {0.6: 1, 1: 0}}
  - name: wave
    burst: 1
    life: 0.45
    size: 240
    aspect: 3.2
    texture: shock
    ramp: *charge
    softness: 0.4
    over_life: {size: {stops: [0.2, 1], ease: out}, erode: {0.2: 0, 1: 1}}
  - name: crawlers
    rate: 45
    emit_for: 0.36
    life: 0.07
    size: 50..100
    rotation: {pick: [-8, 14, 35, 145, 166, 188]}
    anchor: [0.03, 0.5]
    aspect: 1.2
    color: $tint
    intensity: 1.4
    texture: bolt
    flip: y
  - name: contact
    burst: {count: 1, every: 0.1, times: 3}
    life: 0.13
    size: 130..170
    rotation: 0..360
    texture: rays
    ramp: *charge
    over_life: {size: [1, 0.7], opacity: {0.5: 1, 1: 0}}
  - name: sparks
    burst: {count: 12, every: 0.1, times: 3}
    life: 0.16..0.26
    speed: 200..480
    spread: 75
    size: 2..3.5
    aspect: 1
    stretch: 0.05
    color: $tint..white
    texture: needle
    forces: {gravity: [0, -900], drag: 2.5}
    over_life: {size: {0.5: 1, 1: 0}}
