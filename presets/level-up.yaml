version: 1
description: Words that spring out of a column of light
duration: 1.85
params:
  words: LEVEL UP!
  tint: "#ffc629"
  deep: "#7a2a08"
  accent: "#fffbe0"
controls:
  words: {help: One line of text}
camera: {pitch: 18}
post:
  bloom: {strength: 0.4, radius: 0.03, threshold: 0.7}
emitters:
  - name: wave
    burst: {count: 1, every: 0.18, times: 2}
    life: 0.6
    size: 330
    facing: xz
    texture: shock
    ramp: &gold {0: "#e8700c", 0.4: $tint, 0.9: $accent}
    softness: 0.4
    over_life: {size: {stops: [0.2, 1], ease: out}, erode: {0.3: 0, 1: 1}}
  - name: column
    burst: 2
    life: 1.6..1.75
    size: 170..200
    aspect: 0.52
    rotation: 0..360
    spin: 80
    surface: {shape: cone, inner: 0.75}
    texture: {image: noise, repeat: [8, 0.12], scroll: [0, 0.5], random_start: true}
    mask: fade
    ramp: *gold
    solidity: 1.3
    softness: 0.3
    over_life: {height: {stops: {0: 0.1, 0.2: 1}, ease: out}, erode: {0: 0.2, 0.7: 0.5, 1: 1}, heat: [1, 0.6]}
  - name: spiral
    burst: 1
    life: 0.9
    size: 230
    aspect: 0.95
    spin: 420
    surface: {profile: [[1, 0], [0.8, 1]], arc: 34, twist: 620}
    ramp: {0: $tint, 1: $accent}
    mask: band
    solidity: 2
    softness: 0.03
    over_life: {height: {stops: {0: 0.1, 0.5: 1}, ease: out}, erode: {0.25: 0.05, 1: 1}}
  - &words
    name: outline               # dark copies in a small circle
    delay: 0.2
    burst: 10
    position: [0, 56]
    shape: {circle: 5, edge: true, order: even}
    life: 1.6
    velocity: [0, 900]
    size: 340
    color: $deep
    texture: {text: $words}
    forces: {drag: 6}
    over_life:
      size: {stops: {0: 0.1, 0.22: 1}, ease: back}
      width: {0.9: 1, 1: 1.12}
      height: {0.86: 1, 0.9: 1.2, 1: 0}
      opacity: {0.94: 1, 1: 0}
  - <<: *words
    name: text
    burst: 1
    position: [0, 58]
    shape: point
    color: white
    mask: {image: fade, repeat: [1, -0.55]}
    ramp: {0.45: "#ff8a10", 0.75: $tint, 1: $accent}
    solidity: 2.3
  - name: glints
    delay: 0.25
    rate: 22
    burst: 16
    emit_for: 1.05
    position: [0, 170]
    shape: {box: [330, 170, 0]}
    life: 0.4..0.6
    velocity: [0, 30..110]
    size: 20..54
    color: $tint..$accent
    texture: sparkle
    over_life: {size: [0, 1, 0.6, 0]}
