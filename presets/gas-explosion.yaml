version: 1
description: A simulated fireball that grows a crust of soot, and rolls up as smoke
params:
  soot: "#807874"
  force: 2.6
  rise: 600
duration: 2.4
camera: {view: [600, 600], center: [0, 90]}
gas: {box: [640, 720], center: [0, 130], cells: 72, buoyancy: $rise, swirl: 9, turbulence: 1.2, detail: 3, cooling: 1.3, drag: 1}
light: {direction: [-0.6, 0.7, 0.3], color: "#fff4e8", ambient: "#586070", shadow: 2, glow: 1}
post: {bloom: {threshold: 0.75, strength: 0.3}, tonemap: soft}
emitters:
  - name: charges
    burst: 14
    shape: {sphere: 34, edge: true}
    life: 0.1
    opacity: 0
    on_birth: [pockets, blast]
  - name: blast
    burst: 1500
    shape: {sphere: 36}
    life: 0.3
    opacity: 0
    gas: {heat: 1.3, expand: $force, burn: 0.35}
  - name: pockets
    burst: 28
    shape: {sphere: 21, edge: true}
    life: 0.1
    opacity: 0
    on_birth: fire
  - name: fire
    burst: 1000
    shape: {sphere: 8}
    life: 2.2..2.25
    size: 10
    opacity: 0.5
    color: $soot
    intensity: 1.2
    gas: {mixing: 60}
    lit: {crust: 0.8}
    sort: depth
    ramp: {0.1: black, 0.25: "#500c02", 0.42: "#b83004", 0.6: "#e8680c", 0.8: "#ffa830", 1: "#ffdc88"}
    over_life:
      color: {0.15: "#606060", 0.6: white}
      size: {0: 0.6, 0.12: 1, 1: 1.5}
      opacity: {0.3: 1, 0.55: 0.5, 0.8: 0.12, 1: 0}
