version: 1
description: A simulated campfire, with tongues of flame and rising embers
params:
  width: 60
  wind: 0
controls:
  width: {min: 30, max: 80, help: half the width of the hearth}
  wind: {min: -80, max: 80}
duration: 2
loop: true
camera: {view: [340, 340], center: [0, 145]}
gas: {box: [250, 370], center: [0, 155], cells: 62, buoyancy: 1700, swirl: 8, turbulence: 2, detail: 1, cooling: 2, drag: 1.5, wind: [$wind, 0]}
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
    shape: {sphere: 14, edge: true}
    life: 0.7
    size: 7.5
    stretch: 0.012
    opacity: 0.023
    intensity: 1.35
    gas: {heat: 1, burn: 0.25, mixing: 25}
    lit: {soot: 0}
    sort: depth
    # The hottest gas is the clearest, so that what shows is the sheet round it.
    ramp: {0.26: "#a0200000", 0.31: "#d84004", 0.42: "#ff7820", 0.58: "#ff902aa8", 0.8: "#ff7c1868"}
    over_life:
      opacity: {0: 0, 0.07: 1, 0.8: 1, 1: 0}
      additive: 0.38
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
