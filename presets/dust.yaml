version: 1
description: Dust kicked out to both sides by a heavy landing
size: 384x192
params:
  tint: "#d9bd94"
  force: 90..620                # the speed of the dust
  pebbles: 12
emitters:
  - name: haze
    burst: 8
    position: [-40..40, 24]
    life: 0.6..0.8
    velocity: [-300..300, 30..120]
    size: 100..140
    rotation: 0..360
    color: $tint
    opacity: 0.55
    texture: mist
    forces: {drag: 5}
    over_life: {size: {stops: [0.3, 1], ease: out}, opacity: {0.2: 1, 1: 0}}
  - name: plume
    burst: 7
    position: [-22..22, 14]
    life: 0.55..0.75
    speed: 100..340
    spread: 45
    size: 60..88
    rotation: -25..25
    color: $tint
    intensity: 0.85
    texture: smoke
    flip: x
    softness: 0.75
    forces: {drag: 6}
    over_life: &settle
      size: {stops: [0.35, 1.15], ease: out}
      erode: {0.1: 0, 1: 0.95}
  - name: skirt                 # hugs the ground, and curls up at the ends
    burst: 26
    life: 0.6..0.78
    speed: $force
    direction: {pick: [3, 177]}
    spread: 3
    size: 42..68
    rotation: -20..20
    spin: -30..30
    anchor: [0.5, 0.8]
    color: $tint
    texture: smoke
    flip: x
    softness: 0.75
    forces: {drag: 5.5, gravity: [0, 70]}
    over_life: *settle
  - name: grit
    burst: $pebbles
    position: [-20..20, 4]
    life: 0.5..0.75
    speed: 260..460
    spread: 50
    size: 4..10
    spin: -500..500
    color: $tint
    intensity: 0.55
    texture: rock
    forces: {gravity: [0, -1000], drag: 1, floor: {bounce: 0.3, friction: 0.4}}
    over_life: {size: {0.75: 1, 1: 0}}
