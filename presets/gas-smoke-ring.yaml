version: 1
description: A simulated smoke ring that rolls as it rises
params:
  tint: "#e4e6ea"
  force: 460
duration: 2.4
camera: {view: [400, 400], center: [0, 100], pitch: 38}
gas: {box: [360, 420], center: [0, 130], cells: 60, swirl: 1.5, detail: 0.6, drag: 0.25}
light: {direction: [-0.6, 0.7, 0.3], ambient: "#788090", shadow: 1.6}
emitters:
  - name: breath
    burst: 12000
    turn: {angle: 90, axis: [1, 0, 0]}
    shape: {circle: 75}
    position: [0, -12..12]
    life: 0.2
    velocity: [0, 0, -$force]
    opacity: 0
    gas: {push: 1, burn: 0.1}
  - name: smoke
    rate: 1800000
    emit_for: 0.1
    turn: {angle: 90, axis: [1, 0, 0]}
    shape: {circle: 76, edge: true}
    position: [-8..8, -2..20, -8..8]
    life: 2.2
    size: 7
    opacity: 0.045
    color: $tint
    gas: true
    lit: true
    sort: depth
    over_life:
      size: [0.9, 1.5]
      opacity: {0: 0, 0.06: 1, 0.5: 0.7, 0.8: 0.15, 1: 0}
