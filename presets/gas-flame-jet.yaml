version: 1
description: A simulated jet of burning fuel that billows into soot
params:
  force: 1000
  soot: "#58524e"
duration: 1.6
loop: true
size: 384x192
camera: {view: [780, 390], center: [360, 55]}
gas: {box: [800, 420, 340], center: [350, 60], cells: 76, buoyancy: 500, swirl: 9, turbulence: 2, detail: 2.2, cooling: 1.9, drag: 1.4}
light: {direction: [-0.3, 0.8, 0.4], shadow: 1.5}
post: {bloom: {threshold: 0.7, strength: 0.35}, tonemap: soft}
emitters:
  - name: spurts
    rate: 60
    life: 0.22..0.3
    speed: $force * 0.8..$force * 1.2
    direction: [1, 0, 0]
    spread: 3.5
    opacity: 0
    forces: {drag: 1.5}
    on_update: {emitter: fire, inherit: {velocity: 0.7}}
  - name: fire
    rate: 18000
    shape: {sphere: 8}
    life: 0.85
    size: 12
    opacity: 0.35
    color: $soot
    intensity: 1.2
    gas: {heat: 1.3, push: 1, expand: 1.6, burn: 0.3, mixing: 30}
    lit: {crust: 0.75, soot: 0.6}
    sort: depth
    ramp: {0.08: "#00000000", 0.2: "#601002c0", 0.35: "#c03804", 0.55: "#f0700c", 0.8: "#ffa830", 1: "#ffd070"}
    over_life:
      size: {0: 0.6, 0.3: 1, 1: 1.4}
      opacity: {0: 0.15, 0.2: 0.7, 0.5: 1, 0.75: 0.3, 1: 0}
