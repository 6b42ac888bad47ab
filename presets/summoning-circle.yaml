version: 1
description: A magic circle that draws itself on the ground, and flares
duration: 2.4
params:
  tint: "#b04dff"
  deep: "#2d0b66"
  accent: "#ffb3f0"
  pitch: 30
controls:
  pitch: {min: 10, max: 90, help: How far the camera looks down}
camera: {pitch: $pitch}
post:
  bloom: {strength: 0.8, radius: 0.03, threshold: 0.5}
emitters:
  - name: shade
    burst: 1
    life: 2.35
    size: 380
    facing: xz
    color: $deep
    texture: dot
    solidity: 3
    over_life: {opacity: {0: 0, 0.2: 0.85, 0.8: 0.85, 1: 0}}
  - name: circle                # a sweep of erosion, run backwards, is the pen
    burst: 1
    life: 2.3
    size: 340
    spin: 25
    facing: xz
    texture: rune
    ramp: &glow {0: $deep, 0.35: $tint, 0.8: $accent, 1: white}
    solidity: 1.5
    erode_map: sweep
    erode_edge: {color: white, width: 0.08, intensity: 2}
    softness: 0.01
    over_life: {erode: {0: 0.9, 0.28: 0}, heat: {0.3: 0.55, 0.4: 0.55, 0.44: 1.2, 0.8: 0.6}, opacity: {0.8: 1, 1: 0}}
  - name: wall                  # the flare, at 1 s
    delay: 0.55
    burst: 2
    life: 1.7
    size: 320
    aspect: 1.5
    rotation: 0..360
    spin: -30..30
    surface: {shape: cone, inner: 0.94}
    texture: {image: noise, repeat: [12, 0.15], scroll: [0, 0.3], random_start: true}
    mask: fade
    ramp: {0: $deep, 0.45: $tint, 1: $accent}
    softness: 0.5
    over_life: {height: {0: 0, 0.2: 0.2, 0.26: 0.15, 0.33: 1, 1: 0.7}, erode: {0.3: 0.42, 0.7: 0.55, 1: 1}, additive: 0.5}
  - name: echoes                # copies of the circle lift off it
    delay: 1
    burst: {count: 1, every: 0.2, times: 2}
    life: 0.95
    velocity: [0, 640]
    size: 250
    spin: -90
    facing: xz
    texture: rune
    ramp: *glow
    solidity: 1.5
    erode_map: noise
    erode_edge: {color: $tint}
    forces: {drag: 2.8}
    over_life: {size: [1.2, 0.8, 0.7], erode: {0.5: 0, 1: 1}, heat: 0.9}
  - name: wave
    delay: 1
    burst: 1
    life: 0.5
    size: 400
    facing: xz
    texture: shock
    ramp: *glow
    softness: 0.4
    over_life: {size: {stops: [0.8, 1], ease: out}, erode: {0.2: 0, 1: 1}}
  - name: motes
    delay: 0.4
    rate: 30
    burst: {count: 24, at: 0.6}
    emit_for: 1.3
    shape: {circle: 150}
    turn: {axis: [1, 0, 0], angle: 90}
    life: 0.5..0.7
    size: 14..34
    color: $tint..$accent
    texture: sparkle
    forces: {gravity: [0, 900]}
    over_life: {size: [0, 1, 0.7, 0]}
