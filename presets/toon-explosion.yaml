version: 1
description: A cel-shaded blast that throws burning arms, and cools to smoke full of holes
params: {soot: "#77638a", shade: "#463657", ink: "#1f1226", arms: 6, force: 1}
controls:
  arms: {min: 0, max: 14, help: burning trails that are thrown out}
  force: {min: 0.6, max: 1.5, help: how far it spreads}
groups:
  - name: slivers
    threshold: 0.3
    ramp: {stops: {0: "#ffb21e", 0.75: "#fffbe0"}, ease: step}
  - name: fire                  # brightness picks the band, so a puff that dims cools from its shaded side
    threshold: 0.5
    ramp_by: brightness
    ramp:
      ease: step
      stops: {0: $shade, 0.148: $soot, 0.22: "#8f1f3a", 0.3: "#e8352a", 0.44: "#ff8419", 0.62: "#ffd640", 0.88: "#fffbe0"}
    outline: {width: 2.4, color: $ink}
emitters:
  - name: sparks
    group: slivers
    delay: 0.06
    burst: 18
    shape: {circle: 70, edge: true, order: even}
    spread: 12
    direction: outward
    speed: 450 * $force..760 * $force
    life: 0.3..0.6
    size: 13..22
    aspect: 1.8
    stretch: 0.08
    opacity: 0.5..0.9
    texture: needle
    forces: {drag: 5.5, gravity: [0, 60]}
    over_life: {size: {0.5: 1, 1: 0}}
  - &star {name: star, group: fire, burst: 2, life: 0.2, size: 480, rotation: 0..360, intensity: 0.55, texture: impact, over_life: {size: {0: 0.45, 0.25: 1, 0.6: 0.95, 1: 0.6}}}
  - {<<: *star, name: glare, size: 370, intensity: 1}
  - name: arm                   # unseen, but for the puffs that it leaves
    delay: 0.05
    burst: $arms
    shape: {circle: 40, edge: true, order: even, arc: -20..200}
    direction: outward
    spread: 14
    speed: 800 * $force..1050 * $force
    life: 0.36
    size: 0
    forces: {drag: 4.5, gravity: [0, -520]}
    on_update: trail
  - name: trail
    group: fire
    rate_over_distance: 0.065
    position: [-3..3, -3..3]
    life: 0.32..0.5
    size: 48..66
    texture: puff
    forces: {gravity: [0, 120]}
    over_life:
      size: {0: 0.35, 0.35: 1, 1: 0}
      intensity: {0: 1.1, 0.15: 0.55, 0.35: 0.19}
    over_time: {size: {0.1: 1.2, 0.45: 0.55}}
  - name: billows
    group: fire
    delay: 0.03
    burst: 9
    shape: {circle: 30, edge: true, order: even}
    direction: outward
    spread: 18
    speed: 280 * $force..560 * $force
    life: 0.8..1.05
    size: 100..150
    rotation: -15..15
    spin: -25..25
    texture: puff
    softness: 0.06
    forces: {drag: 7, gravity: [0, 300]}
    over_life:
      size: {0: 0.3, 0.12: 0.85, 0.55: 1.05, 1: 0.95}
      intensity: {0: 1.6, 0.13: 0.8, 0.33: 0.4, 0.5: 0.19}
      erode: {0.5: 0, 1: 1}
  - name: heart
    group: fire
    delay: 0.03
    burst: 3
    shape: {circle: 18, edge: true, order: even, arc: 90..450}
    direction: outward
    speed: 120..220
    life: 0.62..0.78
    size: 135..165
    spin: -30..30
    texture: puff
    softness: 0.06
    forces: {drag: 6, gravity: [0, 300]}
    over_life:
      size: {0: 0.45, 0.2: 0.95, 1: 1.05}
      intensity: {0: 2, 0.25: 1.15, 0.6: 0.65, 1: 0.4}
      erode: {0.4: 0, 1: 1}
