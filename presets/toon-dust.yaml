version: 1
description: Cel-shaded dust that a dash along +x kicks up behind it
params: {tint: "#f6ead2", shade: "#c9a88c", ink: "#5a3f45", force: 1}
controls:
  force: {min: 0.5, max: 1.6, help: how far back it is thrown}
groups:
  - name: dust
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $shade, 0.79: $tint}, ease: step}
    outline: {width: 2, color: $ink}
emitters:
  - name: streaks
    group: dust
    burst: 4
    shape: {line: [[10, 6], [0, 34]], order: even}
    direction: 150..176
    speed: 550 * $force..900 * $force
    life: 0.16..0.26
    size: 26
    aspect: 4
    stretch: 0.07
    texture: needle
    forces: {drag: 4}
    over_life: {size: {0.4: 1, 1: 0}}
  - &roll                       # the fastest puffs are the largest, which makes a wedge
    name: head
    group: dust
    burst: 2
    position: [-10, 20]
    velocity: [-1050 * $force..-850 * $force, 70..170]
    life: 0.58..0.66
    size: 100..115
    spin: 40..80
    rotation: -15
    texture: puff
    softness: 0.06
    forces: {drag: 6, gravity: [0, 60]}
    over_life: {size: {0: 0.15, 0.25: 0.9, 1: 1.05}, erode: {0.4: 0, 1: 1}}
  - {<<: *roll, name: body, position: [0, 16], velocity: [-700 * $force..-520 * $force, 20..70], life: 0.48..0.56, size: 68..80}
  - {<<: *roll, name: tail, burst: 3, shape: {line: 50, order: even}, position: [-8, 9], velocity: [-260 * $force..-200 * $force, 0..20], life: 0.36..0.46, size: 34..48}
  - {name: ground, group: dust, burst: 1, life: 0.66, position: [-150, -50], size: 600, aspect: 6, texture: square, blend: erase}
  - name: grit
    group: dust
    delay: 0.03
    burst: 6
    position: [-20, 12]
    direction: 115..155
    speed: 330 * $force..560 * $force
    life: 0.4..0.55
    size: 6..12
    texture: puff
    forces: {drag: 2.5, gravity: [0, -700]}
    over_life: {size: {0.6: 1, 1: 0}}
