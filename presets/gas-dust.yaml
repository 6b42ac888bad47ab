version: 1
description: Simulated dust that rolls out along the ground from a heavy landing
params:
  tint: "#cdb696"
  force: 800
duration: 1.8
size: 384x256
camera: {view: [600, 400], center: [0, 40], pitch: 18}
gas: {box: [620, 220, 620], center: [0, 110], cells: 76, floor: true, buoyancy: 120, swirl: 10, turbulence: 1, detail: 3, cooling: 1, drag: 1.3}
light: {direction: [-0.6, 0.7, 0.2], color: "#fff8ec", ambient: "#707480", shadow: 2.4}
emitters:
  - name: surge
    burst: [{count: 50}, {count: 25, at: 0.05}]
    position: [0, 6]
    turn: {angle: 90, axis: [1, 0, 0]}
    shape: {circle: 44, edge: true}
    life: 0.1
    speed: $force * 0.4..$force * 1.2
    direction: outward
    velocity: [0, 0, -120..0]
    opacity: 0
    on_birth: {emitter: dust, inherit: {velocity: 1}}
  - name: dust
    burst: 3600
    shape: {sphere: 13}
    life: 1.65..1.72
    texture: dot
    size: 7.5
    opacity: 0.13
    color: $tint
    gas: {push: 1, expand: 1.6, heat: 0.5, burn: 0.18}
    lit: true
    sort: depth
    over_life:
      size: [0.9, 1.5]
      opacity: {0: 0.5, 0.1: 1, 0.35: 0.6, 0.6: 0.2, 0.8: 0.05, 1: 0}
