version: 1
description: Four hundred stars on a turning sphere, in perspective
duration: 8
loop: true
params:
  tint: "#ffd75e"
  highlight: "#bfe0ff"
  count: 400
camera: {position: [0, 0, 750]}
post:
  bloom: {strength: 0.6, radius: 0.015}
emitters:
  - name: stars
    burst: $count
    life: forever
    shape: {sphere: 250, edge: true}
    space: local
    turn: {axis: [0, 1, 0], speed: 45}   # once round in the period
    size: 12..20
    rotation: 0..360
    spin: {pick: [-90, -45, 45, 90]}     # whole turns in the period
    color: {pick: [$tint, $tint, white, $highlight]}
    texture: gem-star
    intensity: 1.15
    sort: depth
    depth_fade: {near: 500, far: 1000, opacity: 0.5}
