version: 1
description: A dozen hot specks knocked out of something that was struck
params:
  tint: red
  highlight: orange
  count: 12
post:
  bloom: {strength: 0.8, radius: 0.025, threshold: 0.4}
emitters:
  - name: sparks
    burst: $count
    life: 0.2..0.6
    speed: 80..280
    spread: 180
    size: 10
    spin: -286.479..286.479     # 5 radians a second
    color: $tint..$highlight
    intensity: 2
    texture: dot
    forces: {drag: 1.212162}    # speed times 0.98 every 1/60 s
    over_life:
      opacity: [1, 0]
