version: 1
description: The ground cracks, and a column of fire bursts out of it
duration: 2
params:
  tint: "#ff6a10"
  deep: "#8c0f10"
  accent: "#ffd23e"
  height: 400
controls:
  height: {min: 200, max: 700, help: How high the flames reach}
camera: {pitch: 20, view: [480, $height + 190], center: [0, $height * 0.5 + 10]}
post:
  bloom: {strength: 0.55, radius: 0.035, threshold: 0.6}
emitters:
  - name: scorch
    burst: 1
    life: 2
    size: 430
    facing: xz
    color: "#2a0806"
    texture: dot
    solidity: 2.2
    over_life: {opacity: {0: 0, 0.1: 0.9, 0.8: 0.9, 1: 0}}
  - name: cracks                # they spread from the middle, as erosion runs backwards
    burst: 1
    life: 2
    size: 440
    facing: xz
    texture: {image: caustic, repeat: 1.6, random_start: true}
    mask: dot
    ramp: &fire {0: $deep, 0.25: $tint, 0.6: $accent, 0.95: "#fffbe0"}
    solidity: 9
    softness: 0.05
    over_life: {erode: {0: 0.5, 0.14: 0.12, 0.8: 0.14, 1: 0.7}, heat: {0: 1, 0.2: 2.4, 0.7: 1.6, 1: 0.4}, opacity: {0.9: 1, 1: 0}}
  - name: heat
    burst: 1
    life: 1.85
    size: 440
    aspect: 440 / ($height + 130)
    anchor: [0.5, 0.84]
    color: $deep
    texture: dot
    over_life: {height: {0.15: 0.25, 0.27: 1}, opacity: {0: 0, 0.2: 0.5, 0.27: 0.9, 0.7: 0.7, 1: 0}, additive: 0.5}
  - name: smoke
    delay: 0.6
    rate: 20
    emit_for: 0.8
    position: [0, $height * 0.5]
    shape: {box: [90, $height * 0.3, 40]}
    life: 0.5..0.65
    velocity: [-60..60, 110..190]
    size: 110..160
    rotation: 0..360
    texture: smoke
    ramp: ["#1c0c0c", "#5a2018"]
    over_life: {size: [0.5, 1], erode: {0.2: 0, 1: 1}}
  - name: billows               # they break up the column's straight sides
    delay: 0.42
    rate: 45
    emit_for: 0.9
    position: [0, 40]
    shape: {box: [120, 20, 60]}
    life: 0.42..0.55
    velocity: [-30..30, $height * 1.5..$height * 1.8]
    size: 130..190
    rotation: 75..105
    texture: flame
    flip: y
    ramp: *fire
    solidity: 2
    softness: 0.08
    over_life: {size: [0.6, 1, 0.9], erode: {0.35: 0, 1: 1}, heat: [0.75, 0.3, 0.03]}
  - name: column                # the eruption, at 0.42 s
    delay: 0.42
    burst: 1
    life: 1.35
    size: 240
    aspect: 240 / $height / 1.25
    spin: 120
    surface: {profile: [[1, 0], [0.66, 0.1], [0.58, 0.55], [0.62, 1]], smooth: true, twist: 110}
    texture: {image: noise, repeat: [3, 1.1], scroll: [0, 2], random_start: true}
    warp: {image: noise, repeat: [2, 2], scroll: [0, 2.5], amount: [0.035, 0]}
    mask: {image: fade, repeat: [1, 1.6]}
    ramp: {0.15: $deep, 0.55: $tint, 0.95: $accent}
    solidity: 25
    softness: 0.05
    over_life:
      height: &leap {stops: {0: 0.1, 0.14: 1}, ease: out}
      width: &pinch {0: 0.7, 0.08: 1.15, 0.2: 1, 0.7: 0.95, 1: 0.6}
      erode: {0: 0.1, 0.2: 0.25, 0.68: 0.3, 1: 1}
  - name: core
    delay: 0.42
    burst: 1
    life: 1.2
    size: 170
    aspect: 170 / $height / 1.15
    spin: -160
    surface: {profile: [[1, 0], [0.75, 0.1], [0.6, 0.5], [0.3, 1]], smooth: true, side: outside, rim: -0.5}
    texture: {image: noise, repeat: [3, 0.6], scroll: [0, 2.2], random_start: true}
    mask: fade
    ramp: {0.05: $tint, 0.25: $accent, 0.55: "#fffbe0"}
    solidity: 12
    softness: 0.05
    over_life: {height: *leap, width: *pinch, erode: {0: 0, 0.2: 0.1, 0.65: 0.14, 1: 1}}
  - name: coils                 # torn hoops of flame that climb round the column
    delay: 0.46
    rate: 5
    emit_for: 0.85
    life: 0.5
    velocity: [0, $height * 1.3]
    size: 270..310
    aspect: 6
    rotation: 0..360
    spin: 520
    surface: {shape: cone, inner: 0.75, tilt: 16, twist: 60}
    texture: {image: streaks, repeat: [1, 0.4], random_start: true}
    mask: band
    ramp: {0.3: $deep, 0.7: $tint, 1: $accent}
    solidity: 4
    softness: 0.1
    over_life: {size: [0.7, 1], erode: {0: 0.8, 0.3: 0.55, 1: 1}}
  - name: crown                 # the blast along the ground
    delay: 0.4
    burst: {count: 1, every: 0.42, times: 2}
    life: 0.5
    size: 440
    aspect: 3.8
    surface: {shape: cone, inner: 0.75}
    texture: {image: noise, repeat: [7, 0.5], scroll: [0, 1], random_start: true}
    mask: fade
    ramp: *fire
    solidity: 20
    softness: 0.05
    over_life: {size: {stops: [0.35, 1], ease: out}, erode: [0.15, 0.4, 1], heat: [1.1, 0.4]}
  - name: rocks
    delay: 0.42
    burst: 16
    shape: {box: [110, 0, 110]}
    life: 0.7..1
    velocity: [-190..190, 450..900]
    size: 7..18
    spin: -500..500
    color: "#3a1510"
    texture: rock
    forces: {gravity: [0, -1100], drag: 0.6}
    over_life: {size: {0.7: 1, 1: 0}}
  - name: embers
    delay: 0.15
    rate: 80
    rate_over_time: {0: 0.2, 0.26: 0.3, 0.3: 1.6, 1.3: 0.5}
    emit_for: 1.35
    shape: {box: [260, 0, 260]}
    life: 0.4..0.6
    velocity: [0, $height * 0.6..$height * 1.7]
    size: 4..7
    aspect: 1
    stretch: 0.025
    color: $tint..$accent
    texture: needle
    forces: {vortex: {speed: 200, axis: [0, 1, 0]}}
    over_life: {size: {0.6: 1, 1: 0}}
