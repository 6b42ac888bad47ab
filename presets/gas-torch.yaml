version: 1
description: A simulated torch flame that licks and tears
params:
  width: 22
  wind: 0
controls:
  width: {min: 12, max: 30, help: the radius of the head}
  wind: {min: -80, max: 80}
duration: 1.6
loop: true
camera: {view: [260, 260], center: [0, 95]}
gas: {box: [150, 290], center: [0, 110], cells: 60, buoyancy: 1500, swirl: 7, turbulence: 1.9, detail: 0.6, cooling: 2.7, drag: 1.5, wind: [$wind, 0]}
post: {tonemap: soft, bloom: {threshold: 0.55, strength: 0.3}}
emitters:
  - name: wick
    rate: 30
    shape: {sphere: $width * 0.7, edge: true}
    life: 0.2..0.3
    opacity: 0
    on_update: flame
  - name: flame
    rate: 34000
    shape: {sphere: $width * 0.6, edge: true}
    life: 0.55
    size: 6
    stretch: 0.01
    opacity: 0.022
    intensity: 1.35
    gas: {heat: 1, burn: 0.2, expand: 0.7, mixing: 25}
    lit: {soot: 0}
    sort: depth
    ramp: {0.26: "#a0200000", 0.31: "#d84004", 0.42: "#ff7820", 0.58: "#ff902aa8", 0.8: "#ff7c1868"}
    over_life:
      opacity: {0: 0, 0.07: 1, 0.7: 1, 0.9: 0.15, 1: 0}
      additive: 0.38
      size: {0: 1.2, 0.3: 1}
