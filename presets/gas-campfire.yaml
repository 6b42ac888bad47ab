version: 1
description: A simulated campfire, with tongues of flame and rising embers
params:
  width: 52
  wind: 0
controls:
  width: {min: 30, max: 80, help: half the width of the hearth}
  wind: {min: -80, max: 80}
duration: 2
loop: true
camera: {view: [370, 370], center: [0, 158]}
gas: {box: [250, 370], center: [0, 155], cells: 62, buoyancy: 2100, swirl: 8, turbulence: 2, detail: 2.4, cooling: 2, drag: 1.5, wind: [$wind, 0]}
post: {tonemap: soft, bloom: {threshold: 0.6, strength: 0.25}}
emitters:
  - name: logs                  # unseen: each is a place that burns for a moment
    rate: 32
    shape: {box: [$width * 2, 8, $width]}
    life: 0.25..0.4
    opacity: 0
    on_update: flame
  - name: flame
    rate: 32000
    rate_over_time: {0: 0, 0.08: 1}
    shape: {sphere: 16}
    life: 0.7
    size: 5
    stretch: 0.022
    opacity: 0.028
    intensity: 1.35
    gas: {heat: 1, burn: 0.25, mixing: 25}
    lit: {soot: 0}
    sort: depth
    # The hottest gas is the clearest, so the core does not burn out.
    ramp: {0.27: "#80100000", 0.31: "#c82802", 0.43: "#ff5c0e", 0.6: "#ff8c28e0", 0.8: "#ff9838a0"}
    over_life:
      opacity: {0: 0, 0.09: 1, 0.8: 1, 1: 0}
      additive: 0.55
      size: {0: 1.2, 0.3: 1}
  - name: embers
    rate: 14
    position: [0, 20]
    shape: {box: [$width * 1.6, 20, $width]}
    life: 0.8..1.1
    size: 2..3.5
    stretch: 0.02
    blend: additive
    intensity: 2.5
    gas: {follow: 0.6}
    over_life:
      color: ["#ffd070", "#ff8020", "#e03808"]
      opacity: {0: 0, 0.2: 1, 0.6: 1, 1: 0}
