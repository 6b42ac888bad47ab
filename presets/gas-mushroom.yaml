version: 1
description: A simulated mushroom cloud, whose burning cap rolls up on a stem of dust
params:
  soot: "#8a7f78"
  dust: "#9a8a78"
  rise: 300
duration: 4
camera: {view: [720, 720], center: [0, 320], pitch: 4}
gas: {box: [580, 740], center: [0, 370], cells: 64, floor: true, buoyancy: $rise, swirl: 4.5, turbulence: 0.15, detail: 2, cooling: 0.5, drag: 0.9}
light: {direction: [-0.65, 0.6, 0.45], color: "#fff4e8", ambient: "#586070", shadow: 2.4, glow: 1.5}
post: {bloom: {threshold: 0.7, strength: 0.35}, tonemap: soft}
emitters:
  - name: blast
    burst: 20000
    position: [0, 45]
    shape: {sphere: 52}
    life: 0.4
    velocity: [0, 150]
    opacity: 0
    gas: {heat: 1.45, expand: 2.3, burn: 0.4, push: 1}
  - name: pockets
    burst: 400
    position: [0, 45]
    shape: {sphere: 42}
    life: 0.1
    opacity: 0
    on_birth: cap
  - name: cap
    burst: 560
    shape: {sphere: 8}
    life: 3.9
    texture: dot
    size: 8
    opacity: 0.5
    color: $soot
    intensity: 1.2
    gas: {heat: 1.4, burn: 0.03, mixing: 60}
    lit: {crust: 1.35}
    sort: depth
    ramp: &heat {0.05: black, 0.18: "#500c02", 0.33: "#b83004", 0.52: "#e8680c", 0.75: "#ffa028", 1: "#ffd070"}
    over_life:
      color: {0.15: "#686868", 0.6: white}
      size: {0: 0.8, 0.12: 1, 1: 1.5}
      opacity: {0: 0.3, 0.15: 0.7, 0.3: 1, 0.62: 0.7, 0.76: 0.2, 0.88: 0.035, 1: 0}
  - name: draught
    delay: 0.25
    rate: 44
    emit_for: 1.5
    position: [0, 25]
    shape: {box: [50, 30, 50]}
    life: 0.1
    opacity: 0
    on_birth: stem
  - name: stem
    burst: 1500
    shape: {sphere: 15}
    life: 2.25
    velocity: [0, 120]
    texture: dot
    size: 8
    opacity: 0.45
    color: $dust
    intensity: 1.1
    gas: {heat: 0.3, push: 0.6, burn: 0.4, mixing: 30}
    lit: {crust: 1.1}
    sort: depth
    ramp: *heat
    over_life:
      size: [1, 1.4]
      opacity: {0: 0, 0.08: 1, 0.7: 0.8, 0.86: 0.15, 1: 0}
  - name: surge
    delay: 0.1
    burst: 70
    position: [0, 8]
    turn: {angle: 90, axis: [1, 0, 0]}
    shape: {circle: 95, edge: true}
    life: 0.1
    speed: 150..340
    direction: outward
    opacity: 0
    on_birth: {emitter: skirt, inherit: {velocity: 1}}
  - name: skirt
    burst: 1000
    shape: {sphere: 17}
    life: 3.6
    texture: dot
    size: 9
    opacity: 0.2
    color: $dust
    gas: {push: 1, expand: 0.8, burn: 0.5}
    lit: true
    sort: depth
    over_life:
      size: [0.9, 1.7]
      opacity: {0: 0, 0.05: 1, 0.45: 0.7, 0.75: 0.15, 1: 0}
