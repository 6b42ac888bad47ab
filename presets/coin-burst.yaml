version: 1
description: Eight gold stars that pop out of a collected coin
params:
  tint: gold
  highlight: yellow
  count: 8
emitters:
  - name: stars
    burst: $count
    life: 0.3..0.8
    speed: 50..200
    spread: 180
    velocity: [0, 80]
    size: 12
    rotation: 0..360
    spin: -286.479..286.479     # 5 radians a second
    color: {pick: [$tint, $highlight]}
    texture: gem-star
    ramp: {0.55: "#e88a50", 1: white}   # warms the facets in shadow
    forces: {drag: 1.212162}    # speed times 0.98 every 1/60 s
    over_life:
      opacity: [1, 0]
