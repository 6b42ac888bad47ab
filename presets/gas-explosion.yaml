version: 1
description: A simulated fireball that grows a crust of soot, and rolls up as smoke
params:
  soot: "#968e88"
  force: 3.7
  rise: 680
  shrapnel: 90
controls:
  force: {min: 1.5, max: 4, help: how far the fire swells}
  rise: {min: 0, max: 800, help: the buoyancy of the fire}
duration: 2
camera: {view: [700, 700], center: [0, 95]}
gas: {box: [600, 640], center: [0, 90], cells: 68, buoyancy: $rise, swirl: 10, turbulence: 0.85, detail: 2.4, cooling: 1.4, drag: 1.3}
light: {direction: [-0.6, 0.7, 0.3], color: "#fff4e8", ambient: "#586070", shadow: 3.6}
post: {bloom: {threshold: 0.65, strength: 0.45}, tonemap: soft}
emitters:
  - name: flash
    burst: 1
    life: 0.22
    size: 400
    color: "#ff9440"
    blend: additive
    over_life:
      opacity: {stops: [0.9, 0], ease: out}
  - name: core                  # unseen: each particle sets off one charge
    burst: 6
    shape: {sphere: 20, edge: true}
    life: 0.1
    opacity: 0
    on_birth: [blast, pockets]
  - name: outliers              # and these, thrown clear, break the round outline
    burst: 11
    shape: {sphere: 20, edge: true}
    life: 0.02..0.11
    speed: 500..950
    direction: outward
    opacity: 0
    gas: {follow: 0.7}
    forces: {drag: 18}
    on_death: [{emitter: blast, scale: 0.8}, {emitter: pockets, scale: 0.8}]
  - name: blast                 # wider than the fire, so that all of that swells evenly
    burst: 1200
    shape: {sphere: 34}
    life: 0.3
    opacity: 0
    gas: {heat: 1.5, expand: $force, burn: 0.22}
  - name: pockets               # each becomes one billow
    burst: 34
    shape: {sphere: 23, edge: true}
    life: 0.1
    opacity: 0
    on_birth: fire
  - name: fire
    burst: 500
    shape: {sphere: 7.5}
    life: 1.9
    texture: dot
    size: 7.7
    opacity: 0.5
    color: $soot
    intensity: 1.2
    gas: {heat: 1.3, burn: 0.03, mixing: 60}
    lit: {crust: 1.45}
    sort: depth
    ramp: {0.05: black, 0.18: "#500c02", 0.33: "#b83004", 0.52: "#e8680c", 0.75: "#ffa028", 1: "#ffd070"}
    over_life:
      color: {0.15: "#484848", 0.6: white}
      heat: {0: 0.95, 0.18: 0.8, 0.55: 1.15}
      size: {0: 0.85, 0.12: 1, 1: 1.25}
      opacity: {0: 0.3, 0.15: 0.6, 0.4: 1, 0.6: 0.45, 0.75: 0.12, 0.88: 0.025, 1: 0}
  - name: sparks
    delay: 0.03
    burst: $shrapnel
    position: [0, 30]
    shape: {sphere: 40}
    life: 0.4..1.3
    speed: 450..950
    direction: outward
    size: 3..6
    stretch: 0.03
    texture: needle
    blend: additive
    intensity: 1.6
    gas: {follow: 0.5}
    forces: {drag: 5.5, gravity: [0, 90]}
    over_life:
      color: ["#fff0c0", "#ffb030", "#ff5a10"]
      size: {0.5: 1, 1: 0}
  - name: shock                 # shows only in --pass distort, or over a --background image
    burst: 1
    life: 0.35
    size: 420
    texture: halo
    distort: 14
    over_life: {size: {stops: [0.15, 1], ease: out}, opacity: {0.4: 1, 1: 0}}
