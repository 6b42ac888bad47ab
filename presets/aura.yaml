version: 1
description: Flames of power that rise round a fighter
duration: 1
loop: true
params:
  tint: "#ffc21f"
  deep: "#e8500c"
  accent: "#fffbd6"
  height: 360
controls:
  height: {min: 220, max: 600, help: To the tips of the flames}
camera: {pitch: 16}
post:
  bloom: {strength: 0.5, radius: 0.035, threshold: 0.6}
emitters:
  - name: ripples
    rate: 3
    life: 0.66
    size: 340
    rotation: 0..360
    spin: 200
    surface: {shape: ring, inner: 0.7}
    texture: {image: streaks, repeat: [2, 0.3], random_start: true}
    mask: band
    ramp: {0.2: $deep, 0.6: $tint, 1: $accent}
    solidity: 4
    softness: 0.05
    over_life: {size: {stops: [0.4, 1], ease: out}, erode: [0.1, 0.4, 1]}
  - name: blaze                 # the far half only, so the middle stays thin
    burst: 1
    life: forever
    size: 290
    aspect: 290 / $height / 1.05
    surface: {profile: &flame [[0.4, 0], [1, 0.12], [1.03, 0.42], [0.75, 0.75], [0.3, 1]], smooth: true, rim: 0.9, side: inside}
    texture: {image: noise, repeat: [6, 0.5], scroll: [0, 1]}
    mask: &tips {image: fade, repeat: [1, 1.6]}
    ramp: {0.1: $deep, 0.8: $tint}
    solidity: 12
    softness: 0.05
    over_life: {erode: 0.14}
  - name: tongues
    rate: 7
    life: 0.43
    size: 270..320
    aspect: 295 / $height
    rotation: 0..360
    surface: {profile: *flame, smooth: true, rim: 1.2, side: outside}
    texture: {image: noise, repeat: [5, 0.5], scroll: [0, 1.5], random_start: true}
    mask: *tips
    ramp: {0.25: $deep, 0.5: $tint, 0.85: $accent}
    intensity: 1.1
    solidity: 12
    softness: 0.05
    over_life: {size: [0.85, 1.12], erode: [0.8, 0.3, 0.4, 1]}
  - name: crest                 # rings that rising noise pulls into spikes
    rate: 6
    life: 0.5
    position: [0, $height * 0.41]
    size: 365
    aspect: 365 / $height / 1.2
    texture: halo
    warp: {image: noise, repeat: [3, 0.4], scroll: [0, 1.2], random_start: true, amount: [0.025, 0.11]}
    mask: {image: fade, repeat: [1, -1]}
    ramp: {0.05: $deep, 0.4: $tint, 1: $accent}
    solidity: 4
    over_life: {size: [0.78, 1.08], opacity: [0, 1, 0.9, 0]}
  - name: streaks
    rate: 30
    position: [0, 50]
    shape: {box: [250, 90, 120]}
    life: 0.3..0.45
    velocity: [0, $height..$height * 1.5]
    size: 4..7
    aspect: 1
    stretch: 0.09
    color: $tint..$accent
    texture: needle
    over_life: {size: [0, 1, 0]}
