version: 1
description: A cel-shaded flame in four flat bands, whose tongues tear off
loop: true
duration: 1.6
params: {rim: "#e8352a", body: "#ff8419", heart: "#ffd640", ink: "#571128", wind: 0}
controls:
  wind: {min: -300, max: 300, help: leans the flame}
groups:
  - {name: sparks, threshold: 0.5, ramp: $body, outline: {width: 2, color: $ink}}
  - name: flame
    threshold: 0.2
    blur: 0.8
    ramp: {stops: {0: $rim, 0.36: $body, 0.62: $heart, 0.95: "#fffbe0"}, ease: step}
    outline: {width: 2.4, color: $ink}
emitters:
  - name: embers
    group: sparks
    rate: 5
    shape: {line: 150, order: even}
    position: [0, 100]
    life: 0.45..0.6
    speed: 170..210
    size: 26..38
    aspect: 2.2
    facing: velocity
    rotation: 180
    texture: droplet
    forces: {gravity: [$wind, 250], noise: {strength: 300, wavelength: 90}}
    over_life: {size: {0: 0, 0.35: 1, 1: 0.1}}
  - {name: root, group: flame, burst: 1, life: forever, position: [0, 0], size: 190, aspect: 1.15, opacity: 0.78, texture: dot}
  - name: plume                 # a soft cone that sways
    group: flame
    rate: 30
    life: 0.78
    speed: 150
    size: 230
    opacity: 0.16
    texture: dot
    forces: {gravity: [$wind, 400], noise: {strength: 130, wavelength: 220, speed: 1.5}}
    over_life: {size: {0: 0.9, 0.4: 0.95, 1: 0.5}, opacity: {0: 0, 0.2: 0.65, 0.55: 0.72, 0.85: 0.62, 1: 0}}
  - name: holes                 # rising cells eat more of it the higher they get, and leave points between them
    group: flame
    burst: 1
    life: forever
    position: [0, 100]
    size: 340
    aspect: 0.85
    rotation: 180
    texture: {image: cells, repeat: [1.45, 0.48], scroll: [0, -1 / 1.6], random_start: true}
    mask: fade
    solidity: 2.3
    warp: {image: noise, repeat: 0.25, amount: 0.1}
    blend: erase
