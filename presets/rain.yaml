version: 1
description: Slanting rain in three depths, with splashes on the ground
duration: 1
loop: true
camera: {view: [400, 400], fill: true}
params:
  tint: "#a9cdf5"
  deep: "#3f6cb0"               # darker drops, which show on a pale sky
  angle: 260                    # 270 is straight down
  amount: 150                   # drops a second in the middle distance
emitters:
  - name: far
    rate: 260
    position: [-320..320, 230]
    life: 0.65
    speed: 520..640
    direction: $angle
    size: 2.6
    aspect: 1
    stretch: 0.04
    color: $deep..$tint
    opacity: 0.5..0.8
    texture: streak
    over_life: {opacity: {0.75: 1, 1: 0}}
  - name: drops
    rate: $amount
    position: [-320..320, 240]
    life: 0.42..0.47            # each ends on the ground, nearer or further
    speed: 912
    direction: $angle
    size: 2.5..4
    aspect: 1
    stretch: 0.055
    anchor: [0.9, 0.5]
    color: {pick: [$tint, $tint..white, $deep]}
    opacity: 0.7..0.95
    texture: needle
    on_death: [ripples, spray]
  - name: ripples
    burst: 1
    life: 0.25..0.4
    size: 26..48
    aspect: 3.6
    color: $deep..$tint
    intensity: 1.3
    texture: halo
    over_life: {size: {stops: [0.15, 1], ease: out}, opacity: {0.4: 1, 1: 0}}
  - name: spray
    burst: 3
    life: 0.15..0.28
    speed: 60..130
    spread: 50
    size: 2..3.2
    color: $tint
    texture: disc
    forces: {gravity: [0, -800]}
    over_life: {opacity: {0.5: 1, 1: 0}}
  - name: near
    rate: 14
    position: [-300..300, 290]
    life: 0.45
    speed: 1370
    direction: $angle
    size: 6..9
    aspect: 1
    stretch: 0.08
    color: $tint..white
    opacity: 0.65
    texture: streak
