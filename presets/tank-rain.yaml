version: 1
description: Tanks fill the sky, tumble down and are reborn at the top
duration: 4
fps: 25
loop: true
camera: {position: [0, 0, 900], view: [600, 600], fill: true}
params:
  amount: 20                    # tanks a second
  fall: -90                     # gravity
  tumble: 110                   # degrees a second
emitters:
  - name: tanks
    rate: $amount
    position: [-390..390, 560, -450..200]   # above the view at every depth
    life: 4.6                               # by when the slowest is below it
    velocity: [0, -150..-40]
    size: 84
    color: {pick: [white, white, "#ffe2b0", "#cfe0ff"]}
    model: {file: tank, tumble: $tumble, ambient: 0.45}
    forces: {gravity: [0, $fall]}
