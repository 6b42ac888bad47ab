version: 1
description: Power that spirals into a swelling orb, and snaps
duration: 1.65
params:
  tint: "#2fa8ff"
  deep: "#2426c9"
  accent: "#c8fff6"
post:
  bloom: {strength: 0.7, radius: 0.035, threshold: 0.55}
emitters:
  - name: shade
    burst: 1
    life: 1.55
    size: 380
    color: $deep
    texture: dot
    over_life: {opacity: {0: 0, 0.7: 0.7, 0.85: 0.7, 1: 0}, size: [1, 0.7]}
  - name: intake                # rays, wrapped round the centre, that scroll into it
    burst: 1
    life: 1.25
    size: 420
    spin: 20
    texture: {image: noise, mapping: polar, repeat: [5, 0.22], scroll: [0, -0.9]}
    mask: {image: band, mapping: polar}
    ramp: {0.3: $deep, 1: $tint}
    softness: 0.5
    over_life: {erode: {0: 0.8, 0.2: 0.6, 0.85: 0.5, 1: 1}, size: {0.8: 1, 1: 0.5}}
  - name: motes
    rate: 60
    rate_over_time: [0.6, 1.6]
    emit_for: 0.95
    shape: {circle: 195, edge: true}
    life: 0.3
    speed: -560
    direction: outward
    size: 0
    color: $tint..$accent
    trail: {life: 0.09, width: 8}
    forces: {vortex: {speed: 300, radius: 90}}
    over_life: {opacity: {0: 0, 0.4: 1}}
  - name: hoops
    rate: 5
    emit_for: 0.9
    life: 0.42
    size: 380
    rotation: 0..360
    spin: 600
    surface: {shape: ring, inner: 0.78, axis: [0, 0, 1], tilt: 70}
    texture: {image: streaks, repeat: [1, 0.25], random_start: true}
    mask: band
    ramp: {0.3: $tint, 0.9: $accent}
    solidity: 4
    softness: 0.05
    over_life: {size: {stops: [1, 0.25], ease: in}, erode: [1, 0.5, 0.3]}
  - name: orb
    burst: 1
    life: 1.3
    size: 165
    spin: 260
    surface: {shape: sphere, tilt: 40, side: outside}
    texture: {image: caustic, repeat: [2, 1], scroll: [0, 0.8]}
    ramp: {0.03: $deep, 0.2: $tint, 0.7: $accent}
    solidity: 60
    over_life: {size: &swell {0: 0, 0.2: 0.4, 0.3: 0.36, 0.5: 0.72, 0.58: 0.66, 0.82: 1, 0.9: 1.02, 1: 0.2}}
  - name: heart
    burst: 1
    life: 1.3
    size: 190
    color: $accent
    texture: glow
    solidity: 1.6
    over_life: {size: *swell}
  - name: arcs
    delay: 0.5
    rate: 26
    emit_for: 0.7
    life: 0.08
    size: 90..130
    rotation: 0..360
    anchor: [-0.3, 0.5]
    aspect: 1.4
    ramp: [$tint, $accent]
    solidity: 2
    texture: bolt
    flip: y
  - name: snap                  # at 1.28 s
    delay: 1.28
    burst: 1
    life: 0.36
    size: 420
    texture: shock
    ramp: &hot {0: $deep, 0.4: $tint, 0.8: $accent, 1: white}
    softness: 0.4
    over_life: {size: {stops: [0.2, 1], ease: out}, erode: {0.2: 0, 1: 1}}
  - name: star
    delay: 1.26
    burst: 1
    life: 0.3
    size: 420
    texture: sparkle
    ramp: *hot
    solidity: 1.5
    over_life: {size: {0: 0.4, 0.2: 1, 1: 0}, heat: 1.3}
