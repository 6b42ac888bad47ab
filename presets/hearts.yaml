version: 1
description: Hearts that pop out and float up, for affection or a charm
duration: 2
loop: true
params:
  tint: "#ff2e63"
  shadow: "#a3103f"
  highlight: "#ff9ec4"
  amount: 4                     # hearts a second
emitters:
  - name: glints
    rate: 10
    position: [-75..75, 10..150]
    life: 0.5..0.8
    velocity: [0, 25]
    size: 12..26
    color: $highlight
    texture: sparkle
    over_life: {size: {0: 0, 0.3: 1, 1: 0}}
  - name: small
    rate: 7
    shape: {line: 40}
    life: 1.1..1.6
    speed: 120..200
    spread: 42
    size: 10..18
    rotation: -25..25
    texture: heart
    ramp: {0.3: $tint, 0.72: $highlight, 1: white}
    forces: &float {drag: 2, gravity: [0, 150], noise: {strength: 50, wavelength: 110}}
    over_life: {size: {0: 0, 0.12: 1, 0.75: 1, 1: 0}}
  - name: large
    rate: $amount
    shape: {line: 50}
    life: 1.3..1.7
    speed: 130..190
    spread: 60
    size: 32..54
    rotation: -14..14
    spin: -10..10
    texture: heart
    ramp: {0.3: $shadow, 0.72: $tint, 1: white}
    forces: *float
    over_life:
      size: {0: 0, 0.1: 1.15, 0.17: 0.95, 0.4: 1, 0.46: 1.14, 0.54: 1, 0.85: 1, 1: 0}   # pops, then beats
