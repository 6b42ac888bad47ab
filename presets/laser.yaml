version: 1
description: A beam that charges, pauses, and fires to the right
duration: 1.5
size: 512x256
params:
  tint: "#ff2f6d"
  deep: "#7a0a5c"
  accent: "#ffc4a0"
  length: 560
  width: 70
controls:
  length: {min: 200, max: 1500, help: From the muzzle to the target}
  width: {min: 30, max: 160, help: Of the beam}
post:
  bloom: {strength: 0.7, radius: 0.035, threshold: 0.55}
emitters:
  - name: gather
    rate: 90
    emit_for: 0.25
    shape: {circle: 110, edge: true}
    life: 0.2
    speed: -520
    direction: outward
    size: 6
    aspect: 1
    stretch: 0.07
    color: $tint..$accent
    texture: needle
    over_life: {size: [0, 1, 1]}
  - name: aim                   # a thread of light in the pause
    delay: 0.3
    burst: 1
    life: 0.24
    size: $length
    aspect: $length / 7
    anchor: [0, 0.5]
    color: $tint
    texture: beam
    over_life: {width: {stops: {0: 0.1, 0.4: 1}, ease: out}}
  - name: sheath                # the shot, at 0.52 s: a tube of streaks that race along it
    delay: 0.52
    burst: 1
    life: 0.9
    size: $width * 1.7
    aspect: $width * 1.7 / $length
    spin: 300
    surface: {profile: &tube [[0.15, 0], [1, 0.07], [1, 0.25], [0.85, 0.95], [0.4, 1]], smooth: true, axis: [1, 0, 0]}
    texture: {image: noise, repeat: [3, $length / 600], scroll: [0, 3.5], random_start: true}
    ramp: {0.55: $deep, 0.95: $tint}
    solidity: 3
    softness: 0.05
    over_life:
      height: &reach {0: 0.2, 0.06: 1}
      width: &throb {0: 0.6, 0.07: 1.3, 0.16: 0.95, 0.3: 1.05, 0.45: 0.92, 0.62: 1, 0.85: 0.3, 1: 0.1}
      erode: {0: 0.5, 0.2: 0.68, 0.7: 0.72, 1: 1}
  - name: beam
    delay: 0.52
    burst: 1
    life: 0.86
    size: $width
    aspect: $width / $length
    color: $tint
    surface: {profile: *tube, smooth: true, axis: [1, 0, 0], rim: -0.6}
    over_life: {height: *reach, width: *throb, opacity: {0.8: 1, 1: 0}}
  - name: core
    delay: 0.52
    burst: 1
    life: 0.8
    size: $width * 0.62
    aspect: $width * 0.62 / $length
    surface: {profile: *tube, smooth: true, axis: [1, 0, 0], rim: -1.2}
    texture: {image: noise, repeat: [2, 0.5], scroll: [0, 4]}
    ramp: {0.2: $accent, 0.5: white}
    solidity: 5
    over_life: {height: *reach, width: *throb}
  - name: hoops
    delay: 0.52
    rate: 9
    emit_for: 0.55
    position: [30, 0]
    life: 0.36
    velocity: [$length * 1.6, 0]
    size: $width * 2.7
    spin: 400
    surface: {shape: ring, inner: 0.55, axis: [1, 0, 0.35]}
    texture: {image: streaks, repeat: [1, 0.25], random_start: true}
    mask: band
    ramp: {0.2: $tint, 0.9: $accent}
    solidity: 4
    softness: 0.05
    forces: {drag: 2}
    over_life: {size: {stops: [0.4, 1], ease: out}, erode: [0.1, 0.4, 1]}
  - name: muzzle
    burst: 1
    life: 1.35
    size: $width * 3.6
    spin: 120
    texture: rays
    ramp: &hot {0: $deep, 0.35: $tint, 0.7: $accent, 0.9: white}
    solidity: 1.6
    over_life: {size: {0: 0.25, 0.26: 0.8, 0.37: 0.25, 0.41: 1.15, 0.5: 0.9, 0.8: 0.9, 1: 0}, heat: 1.3}
  - name: impact
    delay: 0.57
    rate: 24
    emit_for: 0.6
    position: [$length, 0]
    life: 0.12
    size: $width * 2.6..$width * 3.6
    rotation: 0..360
    texture: rays
    ramp: *hot
    solidity: 2
    over_life: {size: [0.7, 1], erode: {0.4: 0, 1: 1}, heat: 1.3}
  - name: sparks
    delay: 0.57
    rate: 110
    emit_for: 0.68
    position: [$length, 0]
    life: 0.18..0.34
    speed: 300..560
    direction: 180
    spread: 115
    size: 3..5
    aspect: 1
    stretch: 0.05
    color: $tint..$accent
    texture: needle
    forces: {drag: 4}
    over_life: {size: {0.5: 1, 1: 0}}
