# x is right and y is up. Times are seconds, angles are degrees, and lengths are
# in any unit, since the camera frames the effect. "a..b" is drawn for each particle.
version: 1
description: A burst of sparks
params:                         # change these with --set tint=cyan
  tint: orange
emitters:                       # drawn first to last
  - name: flash
    burst: 1
    life: 0.25
    size: 160
    color: $tint
    blend: additive
    over_life:
      opacity: {stops: [1, 0], ease: out}
  - name: sparks
    burst: 60                   # or rate: 60, for a steady stream
    life: 0.5..1
    speed: 120..420
    spread: 180                 # the half angle: every direction
    size: 10..18
    intensity: 2
    texture: streak             # or the path of your own image
    stretch: 0.05
    blend: additive
    forces: {gravity: [0, -200], drag: 3}
    over_life:
      color: [white, $tint, "#801000"]
      opacity: {0: 1, 0.6: 1, 1: 0}
