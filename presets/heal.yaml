version: 1
description: Green light and crosses that rise from a ring on the ground
params:
  tint: "#1fcf62"
  accent: "#c8f56a"
  count: 9                      # crosses
post:
  bloom: {strength: 0.4, radius: 0.03, threshold: 0.7}
emitters:
  - name: pool
    burst: 1
    life: 1.1
    size: 250
    aspect: 2.8
    color: $tint
    over_life: {opacity: {0: 0.7, 0.1: 1, 0.6: 0.7, 1: 0}, additive: 0.15}
  - name: rings
    burst: {count: 1, every: 0.22, times: 3}
    life: 0.7
    size: 210
    aspect: 3
    texture: halo
    ramp: &light {0: $tint, 0.6: $tint, 1: $accent}
    over_life: {size: {stops: [0.35, 1], ease: out}, opacity: {0.5: 1, 1: 0}}
  - name: shafts
    rate: 46
    emit_for: 0.6
    position: [-62..62, -10..10]
    life: 0.45..0.55
    velocity: [0, 50]
    size: 150..240
    aspect: 7..14
    rotation: -90
    anchor: [0.9, 0.5]
    color: $tint
    opacity: 0.7
    texture: streak
    over_life: {width: {stops: [0.3, 1], ease: out}, opacity: {0: 0, 0.25: 1, 1: 0}, additive: 0.25}
  - name: spirals
    burst: {count: 1, every: 0.1, times: 4}
    position: [64, 0, 0]
    life: 0.7
    velocity: [0, 280]
    size: 16
    color: $accent
    texture: sparkle
    trail: {life: 0.18, width: 8, color: [white, $tint]}
    forces: {vortex: {speed: 760, axis: [0, 0.95, 0.31], center: [0, 0, 0]}, drag: 0.6}
    over_life: {opacity: {0: 0, 0.1: 1, 0.75: 1, 1: 0}}
  - name: motes
    rate: 40
    emit_for: 0.65
    position: [-75..75, -10..40]
    life: 0.4..0.55
    velocity: [0, 90..240]
    size: 8..18
    color: $tint..$accent
    texture: sparkle
    over_life: {size: {0: 0, 0.2: 1, 1: 0}}
  - name: crosses
    delay: 0.05
    burst: {count: 1, every: 0.065, times: $count}
    position: [-66..66, 15..70]
    life: 0.55..0.65
    velocity: [0, 150..230]
    size: 22..40
    color: $tint..$accent
    texture: plus
    forces: {drag: 1}
    over_life: {size: {0: 0, 0.15: 1.15, 0.3: 1, 0.75: 0.9, 1: 0}}
