version: 1
description: Rain that tiles both ways, to cover any screen
duration: 1
loop: true
params:
  tint: "#b9d4f0"
  wind: -110
  amount: 340                   # far drops a second
camera: {view: [256, 256], wrap: xy}
emitters:
  - &drops
    name: far
    rate: $amount
    shape: {box: [256, 256]}
    life: 0.4..0.6
    velocity: [$wind * 0.6, -360..-300]
    size: 1.6
    aspect: 1
    stretch: 0.035
    texture: streak
    color: $tint
    opacity: 0.4..0.6
    over_life: {opacity: {0: 0, 0.2: 1, 0.8: 1, 1: 0}}
  - {<<: *drops, name: middle, rate: $amount * 0.35, velocity: [$wind * 0.85, -520..-460], size: 2.4, stretch: 0.045, opacity: 0.5..0.75}
  - {<<: *drops, name: near, rate: $amount * 0.08, velocity: [$wind * 1.25, -760..-680], size: 3.6, stretch: 0.06, opacity: 0.7..0.95}
