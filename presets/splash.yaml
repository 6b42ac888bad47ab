version: 1
description: Something falls into water
params:
  tint: "#3fa9f0"
  deep: "#1c6fd6"
  foam: "#e2f6ff"
  count: 40
emitters:
  - name: ripples
    burst: {count: 1, every: 0.13, times: 3}
    life: 0.62
    size: 250
    aspect: 4
    texture: shock
    ramp: [$tint, $tint, $foam]
    softness: 0.4
    over_life: {size: {stops: [0.2, 1], ease: out}, erode: {0.3: 0, 1: 1}}
  - name: spray
    burst: 8
    life: 0.45..0.7
    speed: 120..420
    spread: 32
    size: 70..110
    rotation: 0..360
    color: $foam
    opacity: 0.4
    texture: mist
    forces: {drag: 3, gravity: [0, -400]}
    over_life: {size: [0.4, 1.2], opacity: {0.3: 1, 1: 0}}
  - name: crown                 # sheets of water, which rise from the rim and tear
    burst: 16
    position: [-24..24, -4..4]
    life: 0.38..0.55
    speed: 30..70
    spread: 42
    size: 110..165
    aspect: 3.6
    facing: velocity
    anchor: [0.08, 0.5]
    texture: flame
    flip: y
    softness: 0.06
    opacity: 0.85
    ramp: &water {0.2: $foam, 0.42: $foam, 0.55: $tint, 0.95: $deep}
    over_life: {width: {stops: [0.25, 1], ease: out}, erode: {0.35: 0, 1: 1}}
  - name: column
    delay: 0.05
    burst: 5
    shape: {line: 14}
    life: 0.45..0.6
    speed: 120..260
    spread: 5
    size: 140..190
    aspect: 4.2
    rotation: 86..94
    anchor: [0.1, 0.5]
    texture: flame
    flip: y
    softness: 0.06
    ramp: *water
    forces: {gravity: [0, -700]}
    over_life: {width: {stops: [0.2, 1], ease: out}, erode: {0.35: 0, 1: 1}}
  - name: froth                 # hides the roots of the sheets
    burst: 16
    position: [-25..25, -6..4]
    life: 0.45..0.65
    velocity: [-230..230, -10..40]
    size: 26..44
    rotation: -30..30
    texture: smoke
    ramp: {0.3: $tint, 0.8: $foam}
    softness: 0.1
    forces: {drag: 6}
    over_life: {size: [0.7, 1.1], erode: {0.3: 0, 1: 1}}
  - name: drops
    burst: $count
    position: [-16..16, 4]
    life: 0.6..0.9
    speed: 340..640
    spread: 21
    size: 5..11
    intensity: 1.2
    aspect: 1.2
    stretch: 0.025
    color: $tint..$foam
    texture: droplet
    forces: {gravity: [0, -1150], drag: 0.6, floor: {y: -6, kill: true}}
    over_life: {size: {0.7: 1, 1: 0}}
