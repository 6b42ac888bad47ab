version: 1
description: A pool of poison that fumes and bubbles
duration: 2.5
loop: true
params:
  tint: "#8fe01f"
  deep: "#2c5a1c"
  accent: "#9a45e0"
emitters:
  - name: pool
    burst: 3
    position: [-10..10, -2..2]
    life: forever
    size: 230..260
    aspect: 3.1
    flip: xy
    texture: splat
    color: $deep
  - name: shine
    burst: 1
    life: forever
    size: 190
    aspect: 3.4
    color: $tint
  - name: ripples
    rate: 4
    position: [-40..40, -10..2]
    life: 0.9
    size: 50..70
    aspect: 3.4
    color: $tint
    texture: halo
    over_life: {size: {stops: [0.1, 1], ease: out}, opacity: [1, 0]}
  - name: fumes
    rate: 9
    position: [-50..50, 10]
    life: 1.6..2.3
    velocity: [-10..10, 45..70]
    size: 70..105
    rotation: -30..30
    spin: -20..20
    texture: smoke
    ramp: {0.3: $deep, 0.95: $tint}
    opacity: 0.55
    softness: 1
    forces: {noise: {strength: 16, wavelength: 120}}
    over_life: {size: [0.35, 1.15], opacity: {0: 0, 0.3: 1}, erode: {0.3: 0, 1: 1}}
  - name: wisps
    rate: 6
    position: [-55..55, 15]
    life: 1.3..1.9
    velocity: [0, 50..80]
    size: 80..110
    rotation: 0..360
    spin: -50..50
    color: $accent
    texture: mist
    over_life: {size: [0.5, 1.1], opacity: {0: 0, 0.4: 0.7, 1: 0}}
  - name: bubbles
    rate: 6
    position: [-62..62, -8..8]
    life: 0.7..1.4
    size: 12..26
    color: $tint
    intensity: 1.3
    texture: bubble
    forces: {gravity: [0, 110]}
    over_life: {size: {stops: {0: 0, 0.5: 1}, ease: out}}
    on_death: spatter
  - name: spatter
    burst: 6
    shape: {circle: 8, edge: true}
    life: 0.2..0.35
    speed: 40..90
    direction: outward
    size: 2.5..4.5
    color: $tint
    texture: disc
    forces: {gravity: [0, -260]}
    over_life: {size: [1, 0]}
