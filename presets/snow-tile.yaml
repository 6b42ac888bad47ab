version: 1
description: Snow that tiles both ways, to cover any screen
duration: 4
loop: true
params:
  tint: white
  wind: 14
  amount: 42                    # far flakes a second
camera: {view: [256, 256], wrap: xy}
emitters:
  - &flakes
    name: far
    rate: $amount
    shape: {box: [256, 256]}
    life: 3..4
    velocity: [$wind * 0.6, -24..-16]
    size: 2.5..4
    texture: dot
    color: $tint
    opacity: 0.45..0.75
    forces: {drag: 1.5, wind: [$wind * 0.6, -20], noise: {strength: 18, wavelength: 70}}
    over_life: {opacity: {0: 0, 0.2: 1, 0.8: 1, 1: 0}}
  - <<: *flakes
    name: middle
    rate: $amount * 0.3
    velocity: [$wind, -40..-32]
    size: 5..8
    opacity: 0.85..1
    forces: {drag: 1.5, wind: [$wind, -36], noise: {strength: 36, wavelength: 90}}
  - <<: *flakes
    name: near
    rate: $amount * 0.05
    velocity: [$wind * 1.5, -62..-50]
    size: 14..20
    rotation: 0..360
    spin: -70..70
    texture: snowflake
    opacity: 0.9
    forces: {drag: 1.5, wind: [$wind * 1.5, -56], noise: {strength: 55, wavelength: 120}}
