version: 1
description: A shaft of holy light that strikes down, and lifts away
duration: 1.7
params:
  tint: "#ffc233"
  deep: "#d9620f"
  accent: "#fff6cf"
  height: 460
controls:
  height: {min: 250, max: 900, help: Of the shaft}
camera: {pitch: 20}
post:
  bloom: {strength: 0.6, radius: 0.04, threshold: 0.6}
emitters:
  - name: pool
    burst: 1
    life: 1.7
    size: 430
    facing: xz
    texture: {image: noise, mapping: polar, repeat: [8, 0.15], scroll: [0, 0.3]}
    mask: dot
    ramp: &gold {0: $deep, 0.3: $tint, 0.65: $accent, 0.9: white}
    solidity: 3
    over_life: {size: {0: 0.2, 0.15: 0.5, 0.22: 1}, heat: {0.6: 1.6, 0.9: 0.5}, opacity: {0.7: 1, 1: 0}}
  - name: mark                  # closes in on the spot
    burst: 1
    life: 0.32
    size: 320
    facing: xz
    texture: halo
    ramp: *gold
    over_life: {size: {stops: [1, 0.2], ease: in}, opacity: [0, 1, 1]}
  - name: thread
    burst: 1
    position: [0, $height]
    life: 0.34
    size: 24
    aspect: 24 / $height
    color: $tint
    surface: {profile: [[0, 0], [1, -0.8], [0, -1]], rim: -1}
    over_life: {height: {stops: [0.1, 1], ease: in}}
  - name: shafts                # the strike, at 0.32 s
    delay: 0.32
    burst: 2
    life: 1.2..1.3
    size: 190..220
    aspect: 205 / $height
    rotation: 0..360
    spin: {pick: [-70, 90]}
    surface: cylinder
    texture: {image: noise, repeat: [7, 0.12], scroll: [0, 0.45], random_start: true}
    mask: {image: fade, repeat: [1, 1.2]}
    ramp: {0.15: $deep, 0.7: $tint, 1: $accent}
    solidity: 1.3
    softness: 0.25
    over_life: {width: {0: 0.3, 0.08: 1.1, 0.2: 1, 1: 0.85}, erode: {0: 0.2, 0.6: 0.5, 1: 1}}
  - name: core
    delay: 0.32
    burst: 1
    life: 1.1
    size: 120
    aspect: 120 / $height
    surface: {profile: [[0, -0.03], [0.8, -0.015], [1, 0.02], [1, 1]], rim: -2}
    mask: {image: fade, repeat: [1, 1.2]}
    ramp: {0.3: $tint, 0.8: $accent, 1: white}
    over_life: {width: {0: 0.4, 0.07: 1.4, 0.2: 0.9, 0.6: 0.8, 1: 0}}
  - name: halos
    delay: 0.32
    burst: {count: 1, every: 0.2, times: 4}
    life: 0.8
    velocity: [0, $height * 0.85]
    size: 340
    rotation: 0..360
    spin: 300
    surface: {shape: ring, inner: 0.8, tilt: 8}
    texture: {image: streaks, repeat: [1, 0.2], random_start: true}
    mask: band
    ramp: *gold
    solidity: 4
    softness: 0.08
    over_life: {size: [1, 0.8, 0.7], erode: [0, 0.3, 1]}
  - name: glints
    delay: 0.32
    rate: 36
    burst: 14
    emit_for: 0.85
    position: [0, 70]
    shape: {box: [240, 140, 160]}
    life: 0.45..0.62
    velocity: [0, 120..420]
    size: 18..46
    color: $tint..$accent
    texture: sparkle
    over_life: {size: [0, 1, 0.6, 0]}
