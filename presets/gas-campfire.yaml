version: 1
description: A simulated campfire
params:
  width: 55
  wind: 0
duration: 2
loop: true
camera: {view: [420, 420], center: [0, 180]}
gas: {box: [280, 480], center: [0, 215], cells: 64, buoyancy: 1100, swirl: 3, turbulence: 1.5, detail: 1, cooling: 2, drag: 1, wind: [$wind, 0]}
emitters:
  - name: logs
    rate: 60
    shape: {box: [$width * 2, 6, $width]}
    life: 0.3
    opacity: 0
    on_update: flame
  - name: flame
    rate: 9000
    shape: {sphere: 13, edge: true}
    life: 0.6..0.8
    size: 6
    stretch: 0.02
    opacity: 0.12
    gas: {heat: 0.9, burn: 0.3, expand: 0.5, mixing: 4}
    lit: {soot: 0, crust: 0.2}
    sort: depth
    ramp: {0.1: "#80100000", 0.25: "#d83804a0", 0.42: "#ff7a10", 0.62: "#ffb838", 0.85: "#ffe890"}
    over_life:
      opacity: {0: 0, 0.2: 1, 0.7: 1, 1: 0}
      heat: {0.2: 1, 1: 0.5}
      additive: 0.15
