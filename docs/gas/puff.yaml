# The effect whose keys docs/gas.md varies.
version: 1
duration: 2
camera: {view: [520, 520], center: [0, 110]}
gas: {box: [480, 600], center: [0, 140], cells: 48, swirl: 6, detail: 2}
light: {shadow: 2}
emitters:
  - name: charges
    burst: 9
    shape: {sphere: 32}
    life: 0.1
    opacity: 0
    on_birth: fire
  - name: fire
    burst: 9000
    shape: {sphere: 26}
    life: 2
    size: 15
    opacity: 0.4
    color: "#99948f"
    gas: {heat: 1.6, expand: 2.5}
    lit: {crust: 0.8}
    sort: depth
    ramp: {0.1: "#00000000", 0.35: "#b83004", 0.7: "#ff9020", 1: "#ffd070"}
