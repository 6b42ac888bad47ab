version: 1
description: A 48 px flame in five colours
size: 48
fps: 15
camera: {view: [48, 48], center: [0, 16]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
loop: true
duration: 0.8
params: {rim: "#ff004d", body: "#ffa300", wind: 0}
controls:
  wind: {min: -40, max: 40, help: leans the flame}
groups:
  - name: flame
    threshold: 0.2
    ramp: {stops: {0: $rim, 0.36: $body, 0.64: "#ffec27", 1: "#fff1e8"}, ease: step}
    outline: {width: 1, color: "#7e2553"}
emitters:
  - {name: root, group: flame, burst: 1, life: forever, position: [0, 3], size: 28, aspect: 1.25, opacity: 0.7, texture: dot}
  - name: tongues
    group: flame
    rate: 22.5
    shape: {line: 15, order: even}
    position: [0, 3]
    life: 0.55..0.75
    speed: 12..18
    size: 17..22
    aspect: 1.6
    facing: velocity
    opacity: 0.42
    texture: dot
    forces: {gravity: [$wind, 58], drag: 1, attract: {strength: 30, center: [0, 45]}, noise: {strength: 65, wavelength: 20, speed: 2}}
    over_life:
      width: {0: 0.6, 0.3: 1, 1: 0.7}
      height: {0.4: 1, 1: 0.35}
      opacity: {0: 0, 0.3: 0.9, 0.8: 1, 1: 0.5}
  - name: points
    group: flame
    rate: 10
    shape: {line: 16, order: even}
    position: [0, 8]
    life: 0.5
    speed: 20
    size: 22..27
    aspect: 2.4
    rotation: 90
    flip: y
    opacity: 0.24
    texture: flame
    forces: {gravity: [$wind, 60], attract: {strength: 40, center: [0, 45]}}
    over_life: {size: {0: 0.3, 0.35: 1, 1: 0.25}}
  - name: bites                 # holes that climb the sides carve the points
    group: flame
    rate: 7.5
    shape: {box: [24, 0], edge: true, order: even}
    position: [0, 8]
    life: 0.6
    speed: 18
    size: 15..19
    texture: dot
    blend: erase
    forces: {gravity: [$wind, 70], drag: 1, attract: {strength: 70, center: [0, 25]}}
    over_life: {size: {0: 0, 0.4: 0.9, 0.8: 1.2, 1: 0}}
  - name: embers
    group: flame
    rate: 5
    shape: {line: 18, order: even}
    position: [0, 14]
    life: 0.4..0.55
    speed: 19..25
    size: 2
    opacity: 0.8
    texture: square
    forces: {gravity: [$wind, 25], noise: {strength: 50, wavelength: 12}}
    over_life: {opacity: [1, 0.35]}
