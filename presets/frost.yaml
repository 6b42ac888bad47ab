version: 1
description: Ice that bursts into splinters, mist and snow
params:
  tint: "#7fd6ff"
  deep: "#2f6fe0"
  count: 22                     # flying splinters
emitters:
  - name: mist
    burst: 14
    life: 0.6..0.78
    speed: 160..520
    spread: 180
    size: 110..150
    rotation: 0..360
    spin: -50..50
    texture: mist
    ramp: {0: $deep, 0.6: $tint, 1: white}
    opacity: 0.7
    softness: 1
    forces: {drag: 6, gravity: [0, -60]}
    over_life: {size: [0.5, 1.1], erode: {0.2: 0, 1: 1}}
  - name: wave
    burst: 1
    life: 0.3
    size: 310
    color: $tint
    texture: shock
    softness: 0.5
    over_life: {size: {stops: [0.3, 1], ease: out}, erode: {0.1: 0, 1: 1}}
  - name: crystals              # shoot out, stand, and crumble
    rate: 400
    emit_for: 0.04
    turn: 55000                 # 137.5 degrees between births spreads them evenly
    speed: 1
    facing: velocity
    life: 0.34..0.42
    size: 80..150
    aspect: 3..4
    anchor: [0.05, 0.5]
    texture: shard
    ramp: &ice {0.45: $deep, 0.78: $tint, 1: white}
    softness: 0.03
    over_life: {size: {0: 0.4, 0.15: 1.05, 0.3: 1}, erode: {0.6: 0, 1: 1}}
  - name: splinters
    delay: 0.24
    burst: $count
    shape: {circle: 80}
    life: 0.4..0.58
    speed: 140..330
    direction: outward
    size: 18..42
    rotation: 0..360
    spin: -400..400
    texture: shard
    ramp: *ice
    forces: {drag: 4, gravity: [0, -260]}
    over_life: {size: {0.5: 1, 1: 0}}
  - name: snow
    burst: 14
    life: 0.6..0.8
    speed: 350..800
    spread: 180
    size: 18..32
    spin: -160..160
    color: $tint..white
    texture: snowflake
    forces: {drag: 6, gravity: [0, -80]}
    over_life: {size: {0.6: 1, 1: 0}}
  - name: flash
    burst: 1
    life: 0.12
    size: 260
    texture: sparkle
    ramp: {0: $tint, 1: white}
    over_life: {size: [1, 0.2]}
