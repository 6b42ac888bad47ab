version: 1
description: A whirlwind that winds up from the ground, roars, and unravels
duration: 1.8
params:
  tint: "#3fd0c0"
  deep: "#0d5468"
  accent: "#eaffd0"
  height: 320
controls:
  height: {min: 200, max: 520, help: How tall the funnel is}
camera: {pitch: 19, view: [490, $height + 170], center: [0, $height * 0.52]}
post:
  bloom: {strength: 0.3, radius: 0.04, threshold: 0.6}
emitters:
  - name: ground                # wind that is drawn in along the floor
    burst: 1
    life: 1.8
    size: 340
    spin: 420
    surface: {shape: ring, inner: 0.1, twist: 260}
    texture: {image: streaks, repeat: [2, 1], scroll: [0, 1.1], random_start: true}
    mask: band
    ramp: {0.2: $deep, 0.65: $tint, 1: $accent}
    solidity: 1.6
    over_life: {erode: {0: 0.7, 0.1: 0.35, 0.75: 0.4, 1: 1}, size: {0: 1, 0.15: 0.85, 0.7: 0.9, 1: 1.3}}
  - name: core                  # dark, so that the strands show on white
    delay: 0.06
    burst: 1
    life: 1.55
    size: 290
    aspect: 290 / $height / 0.95
    spin: 760
    surface: {profile: &funnel [[0.1, 0], [0.18, 0.25], [0.38, 0.55], [0.72, 0.82], [1, 1]], smooth: true, twist: -500, tilt: 3}
    texture: {image: streaks, repeat: [1, 1.8], scroll: [0, 0.7], random_start: true}
    mask: {image: fade, repeat: [1, 3]}
    ramp: {0.15: $deep, 1: $tint}
    solidity: 3
    over_life:
      erode: {0: 0.6, 0.12: 0.14, 0.68: 0.2, 1: 1}
      height: &rise {stops: {0: 0.2, 0.22: 1}, ease: out}
      width: &swell {0: 0.5, 0.2: 1, 0.7: 1, 1: 1.2}
  - name: dust
    rate: 30
    emit_for: 1.3
    shape: {box: [90, 0, 90]}
    life: 0.4..0.5
    velocity: [0, 20..90]
    size: 80..120
    rotation: 0..360
    spin: 200
    color: $tint..$accent
    texture: mist
    forces: {vortex: {speed: 500, axis: [0, 1, 0]}, radial: 420}
    over_life: {size: [0.5, 1], opacity: [0, 0.8, 0.45, 0]}
  - name: strands
    delay: 0.03
    burst: 2
    life: 1.7..1.77
    size: 330..370
    aspect: 350 / $height
    rotation: 0..360
    spin: 560..900
    surface: {profile: *funnel, smooth: true, twist: -200, tilt: 6}
    texture: {image: streaks, repeat: [1, 3], scroll: [0, 1.4], random_start: true}
    mask: {image: fade, repeat: [1, 8]}
    ramp: {0.55: $tint, 1: $accent}
    solidity: 1.5
    softness: 0.2
    over_life: {erode: {0: 0.85, 0.12: 0.74, 0.75: 0.76, 1: 1}, height: *rise, width: *swell}
  - name: gusts                 # hoops that climb, widen and thin to slivers
    rate: 9
    emit_for: 1.15
    life: 0.62..0.68
    velocity: [0, $height * 1.35]
    size: 420..480
    aspect: 7..10
    rotation: 0..360
    spin: 600..900
    surface: {shape: cone, inner: 0.8, tilt: 12}
    texture: {image: streaks, repeat: [1, 0.9], random_start: true}
    mask: band
    ramp: {0.3: $tint, 0.75: $accent, 1: white}
    solidity: 2
    softness: 0.12
    over_life: {size: {0: 0.25, 0.4: 0.5, 0.75: 0.85, 1: 1}, erode: {0: 0.7, 0.2: 0.48, 0.7: 0.55, 1: 1}}
  - name: leaves
    delay: 0.1
    rate: 30
    emit_for: 1.1
    shape: {box: [130, 0, 130]}
    life: 0.6..0.68
    velocity: [0, $height * 0.9..$height * 1.4]
    size: 13..24
    rotation: 0..360
    spin: -700..700
    color: {pick: ["#4c9a3a", "#b5e64f", "#8a6236"]}
    texture: leaf
    forces: {vortex: {speed: 620, axis: [0, 1, 0]}, radial: 300}
    over_life: {size: [0, 1, 1, 1, 0]}
