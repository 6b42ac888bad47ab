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
  - name: glow
    burst: 1
    life: forever
    size: 330
    aspect: 330 / $height / 1.1
    anchor: [0.5, 0.9]
    color: $deep
    opacity: 0.4
    texture: dot
    over_life: {additive: 0.3}
  - name: tongues               # seen edge on only, so the middle stays clear for the fighter
    rate: 9
    life: 0.4
    size: 280..320
    aspect: 300 / $height
    rotation: 0..360
    surface: {profile: [[0.4, 0], [0.95, 0.12], [1, 0.45], [0.7, 0.75], [0.15, 1]], smooth: true, rim: 0.9, side: outside}
    texture: {image: noise, repeat: [5, 0.45], scroll: [0, 1.3], random_start: true}
    mask: {image: fade, repeat: [1, 3]}
    ramp: {0.4: $deep, 0.8: $tint, 1: $accent}
    solidity: 2.5
    softness: 0.25
    over_life: {size: [0.8, 1.08], erode: [0.9, 0.3, 0.4, 1]}
  - name: spikes                # cones of flame that flare off it
    rate: 8
    life: 0.44
    velocity: [0, $height * 1.2]
    size: 340
    aspect: 2
    rotation: 0..360
    surface: {shape: cone, inner: 0.68, rim: 1.3, side: outside}
    texture: {image: noise, repeat: [7, 0.15], scroll: [0, 0.5], random_start: true}
    mask: band
    ramp: {0.3: $deep, 0.6: $tint, 0.9: $accent}
    solidity: 10
    softness: 0.08
    over_life: {width: [0.85, 1.1, 1, 0.6], erode: [0.7, 0.4, 0.5, 1]}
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
