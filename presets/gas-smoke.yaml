version: 1
description: A simulated column of smoke that billows and shadows itself
params:
  tint: "#e0dedc"
  wind: 0
  rise: 230
controls:
  wind: {min: -60, max: 60}
  rise: {min: 50, max: 280, help: the buoyancy of the smoke}
duration: 3
loop: true
camera: {view: [700, 700], center: [0, 280]}
gas: {box: [540, 700], center: [0, 290], cells: 54, buoyancy: $rise, swirl: 4.4, turbulence: 0.35, detail: 1.6, cooling: 0.25, drag: 0.4, wind: [$wind, 0]}
light: {direction: [-0.7, 0.6, 0.3], color: "#fff8f0", ambient: "#66708a", shadow: 2.6}
emitters:
  - name: puffs
    rate: 24
    shape: {sphere: 27, edge: true}
    life: 0.1
    opacity: 0
    on_birth: smoke
  - name: smoke
    burst: 4200
    shape: {sphere: 19}
    life: 2.8
    texture: dot
    size: 9
    opacity: 0.32
    color: $tint
    velocity: [0, 110]
    gas: {heat: 1, expand: 1.9, push: 0.7, burn: 1}
    lit: true
    sort: depth
    over_life:
      size: [0.7, 1.7]
      opacity: {0: 0, 0.06: 1, 0.42: 0.75, 0.62: 0.25, 0.8: 0.05, 1: 0}
