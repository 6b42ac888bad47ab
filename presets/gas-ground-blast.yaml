version: 1
description: A simulated shell burst that throws up earth, over a skirt of dust
params:
  earth: "#9a8468"
  soot: "#807874"
  force: 800
duration: 2.4
camera: {view: [640, 640], center: [0, 220], pitch: 10}
gas: {box: [680, 620], center: [0, 310], cells: 66, floor: true, buoyancy: 560, swirl: 7, turbulence: 0.8, detail: 2.4, cooling: 1.6, drag: 1.6}
light: {direction: [-0.6, 0.7, 0.35], color: "#fff4e8", ambient: "#606878", shadow: 2.4, glow: 1.5}
post: {bloom: {threshold: 0.7, strength: 0.35}, tonemap: soft}
emitters:
  - name: flash
    burst: 1
    position: [0, 120]
    life: 0.2
    size: 400
    color: "#ff9440"
    blend: additive
    over_life:
      opacity: {stops: [0.8, 0], ease: out}
  - name: charges
    burst: [{count: 5}, {count: 2, at: 0.034, every: 0.034, times: 3}]
    position: [0, 34]
    shape: {box: [70, 50, 70]}
    life: 0.1
    opacity: 0
    on_birth: [blast, pockets]
  - name: blast
    burst: 1500
    shape: {sphere: 31}
    life: 0.3
    velocity: [0, 260]
    opacity: 0
    gas: {heat: 1.6, expand: 3, burn: 0.22, push: 0.5}
  - name: pockets
    burst: 36
    shape: {sphere: 19, edge: true}
    life: 0.1
    opacity: 0
    on_birth: fire
  - name: fire
    burst: 450
    shape: {sphere: 7.5}
    life: 2.2..2.25
    texture: dot
    size: 8
    opacity: 0.5
    color: $soot
    intensity: 1.2
    gas: {heat: 1.4, burn: 0.03, mixing: 60}
    lit: {crust: 1.3}
    sort: depth
    ramp: {0.05: black, 0.18: "#500c02", 0.33: "#b83004", 0.52: "#e8680c", 0.75: "#ffa028", 1: "#ffd070"}
    over_life:
      color: {0.15: "#606060", 0.6: white}
      size: {0: 0.8, 0.12: 1, 1: 1.5}
      opacity: {0: 0.3, 0.15: 0.7, 0.3: 1, 0.55: 0.45, 0.7: 0.14, 0.85: 0.03, 1: 0}
  - name: clods
    burst: 22
    position: [0, 10]
    shape: {sphere: 20}
    life: 0.45..0.7
    speed: $force * 0.9..$force * 2
    direction: [0, 1, 0]
    spread: 48
    size: 0
    forces: {drag: 3.6, gravity: [0, -350]}
    on_update: {emitter: spikes, inherit: {velocity: 0.4}}
  - name: spikes
    rate: 60
    emit_for: 0.3
    shape: {sphere: 9}
    life: 0.1
    opacity: 0
    on_birth: {emitter: soil, inherit: {velocity: 1}}
  - name: soil
    burst: 220
    shape: {sphere: 9}
    life: 1.5
    speed: 0..70
    direction: outward
    texture: dot
    size: 7.5
    opacity: 0.28
    color: $earth
    intensity: 0.75
    gas: {push: 0.7, burn: 0.2}
    lit: true
    sort: depth
    forces: {drag: 4, gravity: [0, -120]}
    over_life:
      size: [0.8, 1.6]
      opacity: {0.2: 1, 0.6: 0.25, 1: 0}
  - name: surge
    delay: 0.04
    burst: 60
    position: [0, 10]
    turn: {angle: 90, axis: [1, 0, 0]}
    shape: {circle: 60, edge: true}
    life: 0.1
    speed: 400..900
    direction: outward
    opacity: 0
    on_birth: {emitter: dust, inherit: {velocity: 1}}
  - name: dust
    burst: 1300
    shape: {sphere: 18}
    life: 2.1..2.2
    texture: dot
    size: 9
    opacity: 0.22
    color: $earth
    intensity: 1.2
    gas: {push: 1, burn: 0.3}
    lit: true
    sort: depth
    over_life:
      size: [0.9, 1.7]
      opacity: {0: 0, 0.04: 1, 0.35: 0.7, 0.7: 0.15, 1: 0}
  - name: sparks
    delay: 0.02
    burst: 70
    position: [0, 30]
    shape: {sphere: 25}
    life: 0.4..0.9
    speed: $force * 0.6..$force * 1.5
    direction: [0, 1, 0]
    spread: 50
    size: 3..5.5
    stretch: 0.03
    texture: needle
    blend: additive
    intensity: 1.6
    gas: {follow: 0.3}
    forces: {drag: 4, gravity: [0, -300]}
    over_life:
      color: ["#fff0c0", "#ffb030", "#ff5a10"]
      size: {0.5: 1, 1: 0}
