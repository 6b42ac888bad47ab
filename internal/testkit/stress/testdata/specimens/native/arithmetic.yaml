# Sizes follow the reach.
params: {reach: 12, count: 4, half: $reach / 2, tint: "#f80"}
controls:
  reach: {min: 1, max: 30, step: 0.5, help: how far}
duration: 1 / 5
emitters:
  - &dots
    name: dots # the first
    burst: $count * 2
    size: $half..($reach + 1)
    speed: -(1 - $half) * 9
    spread: 180
    color: $tint
    texture: dot.png
  - {<<: *dots, name: more, position: [$half, -$half]}
