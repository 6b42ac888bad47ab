version: 1
description: A sharp blow, strongest in its first frame
fps: 60
params:
  tint: "#ffa41e"
  edge: "#f0480e"
  count: 9
emitters:
  - name: light
    burst: 1
    life: 0.14
    size: 230
    color: $edge
    blend: additive
    over_life: {opacity: [0.9, 0]}
  - name: wave
    burst: 1
    life: 0.21
    size: 165
    color: $tint
    texture: shock
    softness: 0.3
    over_life:
      size: {stops: [0.4, 1], ease: out}
      erode: {0: 0.3, 1: 0.92}
  - name: streaks
    burst: $count
    shape: {circle: 40, edge: true}
    life: 0.17..0.21
    speed: 560..1000
    direction: outward
    size: 6..10
    aspect: 1
    stretch: 0.07
    color: $tint
    texture: needle
    forces: {drag: 10}
    over_life: {size: {0.35: 1, 1: 0}}
  - name: back                  # a darker star, which shows on white
    burst: 2
    life: 0.15
    size: 200..240
    rotation: 0..360
    color: $edge..$tint
    texture: impact
    softness: 0.04
    over_life:
      size: {stops: [0.9, 1.1], ease: out}
      erode: {0.2: 0, 1: 0.9}
  - name: star
    burst: 2
    life: 0.1
    size: 130..170
    rotation: 0..360
    color: "#fffbe8"
    texture: impact
    softness: 0.04
    over_life:
      size: [1, 1.15]
      erode: {0.25: 0, 1: 0.8}
  - name: specks
    delay: 0.04
    burst: 12
    shape: {circle: 48, edge: true}
    life: 0.13..0.17
    speed: 200..600
    direction: outward
    size: 4..7
    color: $tint
    texture: disc
    forces: {drag: 8}
    over_life: {size: [1, 0]}
