version: 1
description: Simulated ink that two glowing points stir into a swirl
params:
  tint: "#7a3cff"
  accent: "#18b8e8"
duration: 3
loop: true
camera: {view: [520, 520]}
gas: {box: [540, 540, 300], cells: 54, buoyancy: 0, swirl: 3, turbulence: 0.8, detail: 0.7, cooling: 2, drag: 1.2}
light: {ambient: "#a0a0b0", shadow: 0.8, glow: 1.5}
post: {bloom: {threshold: 0.5, strength: 0.4}, tonemap: soft}
emitters:
  - name: ink
    rate: 80000
    turn: 240
    shape: {line: [[120, 0], [165, 0]]}
    position: [-2..2, -2..2, -3..3]
    velocity: [-220, 200]
    life: 2
    size: 7
    opacity: 0.05
    color: $tint
    intensity: 1.2
    gas: {heat: 1, push: 1, burn: 0.2, mixing: 6}
    lit: true
    sort: depth
    ramp: {0.1: black, 0.5: "#c030c0", 1: "#ff90f0"}
    over_life: &fade
      size: {0: 1.5, 0.2: 1, 1: 1.4}
      opacity: {0: 0, 0.15: 1, 0.6: 0.9, 1: 0}
      additive: [0.3, 0.1]
  - name: counter
    rate: 80000
    turn: {speed: 240, angle: 180}
    shape: {line: [[120, 0], [165, 0]]}
    position: [-2..2, -2..2, -3..3]
    velocity: [-220, 200]
    life: 2
    size: 7
    opacity: 0.05
    color: $accent
    intensity: 1.2
    gas: {heat: 1, push: 1, burn: 0.2, mixing: 6}
    lit: true
    sort: depth
    ramp: {0.1: black, 0.5: "#20c0c0", 1: "#90ffff"}
    over_life: *fade
