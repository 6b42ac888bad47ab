version: 1
description: A sword's sweeping cut
fps: 60
params:
  tint: "#35b6ff"
  edge: "#1f4fe0"
  tilt: [0.25, 0.55, 0.8]       # the normal of the plane of the swing
emitters:
  - name: wake                  # darker and wider, and lingers
    burst: 1
    life: 0.3
    size: 262
    rotation: -90
    spin: 420
    facing: &plane {normal: $tilt}
    color: $edge
    texture: arc
    softness: 0.3
    over_life: &sweep
      erode: {0: 0.5, 0.15: 0, 0.35: 0, 1: 1}
  - name: blade
    burst: 1
    life: 0.28
    size: 250
    rotation: -80
    spin: 500
    facing: *plane
    texture: arc
    ramp: {0: $edge, 0.55: $tint, 0.9: $tint, 1: white}
    over_life: *sweep
  - name: echo
    delay: 0.03
    burst: 1
    life: 0.24
    size: 170
    rotation: -100
    spin: 600
    facing: *plane
    color: $tint
    opacity: 0.6
    texture: arc
    over_life: {erode: [0.5, 0.5, 1], additive: 0.5}
  - name: sparks
    delay: 0.04
    rate: 130
    emit_for: 0.13
    path: {stops: [[70, -85], [112, -35], [98, 30], [35, 80]], smooth: true}
    life: 0.1..0.18
    speed: 200..420
    direction: 75
    spread: 35
    size: 2..4
    aspect: 1
    stretch: 0.07
    color: $tint..white
    texture: needle
    forces: {drag: 6}
    over_life: {size: {0.4: 1, 1: 0}}
