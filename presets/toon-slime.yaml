version: 1
description: Glossy slime that sags into strings, and drips into a puddle
loop: true
duration: 2.4
params: {tint: "#8be32e", shade: "#6fae8a", ink: "#17421f", drop: 210}
controls:
  drop: {min: 150, max: 320, help: from the ceiling to the puddle}
groups:
  - name: slime
    threshold: 0.45
    ramp: $tint
    bevel: {depth: 10, relief: 0.2, bands: 2, shine: 0.8, shadow: $shade, highlight: "#f6ffd8"}
    outline: {width: 2.4, color: $ink}
emitters:
  - {name: clot, group: slime, burst: 7, life: forever, shape: {line: 170, order: even}, position: [0, -12..4], size: 55..100, aspect: 0.8..1.4, texture: dot}
  - {name: puddle, group: slime, burst: 6, life: forever, shape: {line: 170, order: even}, position: [0, -$drop - 8..4 - $drop], size: 100..140, aspect: 2..2.8, texture: dot}
  - name: drip                  # creeps, then falls
    group: slime
    rate: 1.67
    shape: {line: 150, order: even}
    position: [0, -5]
    life: 2.4
    size: 62..76
    aspect: 1
    stretch: 0.03
    texture: dot
    forces: {gravity: [0, -420], floor: {y: -$drop, kill: true}}
    over_life: {speed: {0: 0.5, 0.2: 0.2, 0.4: 0.25, 0.55: 1}, size: {0: 0.3, 0.3: 1}}
    on_update: string
    on_death: [splat, swell]
  - name: string                # left behind it, and drawn back up
    group: slime
    rate_over_distance: 0.22
    life: 0.3..0.5
    size: 21
    aspect: 0.6
    opacity: 0.55
    texture: dot
    forces: {gravity: [0, 120]}
    over_life: {size: [1, 0.8, 0.3], opacity: [1, 1, 0]}
  - name: splat
    group: slime
    burst: 7
    life: 0.7
    position: [0, 12]
    speed: 220..360
    spread: 42
    size: 22..32
    texture: dot
    forces: {gravity: [0, -950], floor: {y: -$drop - 4}}
    over_life: {size: {0.7: 1, 1: 0}}
  - {name: swell, group: slime, burst: 1, life: 0.6, size: 85, texture: dot, over_life: {width: [0.8, 1.5, 1.2], height: {0: 0.8, 0.2: 0.4, 0.5: 0.65, 1: 0}}}
