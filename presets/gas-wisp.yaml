version: 1
description: A simulated thread of smoke from a snuffed candle
params:
  tint: "#cdd6e4"
  wind: 0
duration: 3
loop: true
camera: {view: [370, 370], center: [0, 175]}
gas: {box: [220, 410], center: [0, 185], cells: 48, buoyancy: 220, swirl: 1.6, turbulence: 0.5, detail: 0.4, cooling: 0.7, drag: 0.5, wind: [$wind, 0]}
light: {ambient: "#d0d0d0", color: "#e0e0e0", shadow: 0.3}
emitters:
  - name: smoke
    rate: 60000
    shape: {box: [12, 1, 0.4]}
    turn: {speed: 120, axis: [0, 1, 0]}
    life: 3
    size: 4
    opacity: 0.028
    color: $tint
    velocity: [-8..8, 110]
    gas: {heat: 1, push: 1, burn: 0.4}
    lit: true
    over_life:
      size: [0.7, 1.6]
      opacity: {0: 0, 0.06: 0.4, 0.35: 1, 0.7: 0.8, 1: 0}
