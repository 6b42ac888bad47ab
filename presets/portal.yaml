version: 1
description: An upright vortex with a burning rim
duration: 2
loop: true
params:
  tint: "#8a3dff"
  accent: "#6fe9ff"
  deep: "#14062e"
emitters:
  - name: aura
    rate: 55
    shape: {circle: 100, edge: true}
    space: local
    turn: &oval {axis: [0, 1, 0], angle: 42}
    life: 0.8..1.2
    speed: 10..25
    direction: outward
    size: 55..85
    rotation: 0..360
    spin: 60
    color: $tint
    texture: mist
    forces: {vortex: {speed: 70}}
    over_life: {opacity: [0, 0.65, 0], additive: 0.4}
  - name: void
    burst: 1
    life: forever
    size: 149
    aspect: 0.743
    color: $deep
    texture: disc
  - name: whirl
    rate: 2
    life: 1.5
    size: 270
    rotation: 0..360
    spin: 150
    facing: &plane {normal: [0.669, 0, 0.743]}
    texture: swirl
    ramp: {0: $tint, 0.55: $tint, 1: $accent}
    over_life: {size: [1, 0.6], opacity: [0, 1, 0], additive: 0.7}
  - name: rim
    rate: 5
    life: 0.7..1
    size: 190..250
    rotation: 0..360
    spin: 170..280
    facing: *plane
    texture: arc
    ramp: {0: $tint, 0.8: $tint, 1: $accent}
    softness: 0.4
    over_life: {erode: [1, 0.45, 0.45, 1], additive: 0.2}
  - name: edge
    burst: 1
    life: forever
    size: 178
    aspect: 0.743
    texture: halo
    ramp: {0: $tint, 0.5: $tint, 0.9: $accent}
    over_life: {additive: 0.3}
  - name: motes                 # drawn in from outside
    rate: 22
    shape: {circle: 132, edge: true}
    space: local
    turn: *oval
    life: 1.1
    size: 10..20
    color: $accent
    texture: sparkle
    forces: {vortex: {speed: 220, radius: 90}, attract: {strength: 260, kill: 8}, drag: 1}
    over_life: {size: [0, 1, 1, 0]}
