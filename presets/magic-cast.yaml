version: 1
description: A spell that gathers, holds its breath, and bursts
params:
  tint: "#a04dff"
  accent: "#5fe6ff"
  deep: "#4a1fc4"
post:
  bloom: {strength: 0.6, radius: 0.03, threshold: 0.55}
emitters:
  - name: shade                 # darkens what is behind, so that the light shows on white
    burst: 1
    life: 0.85
    size: 300
    color: $deep
    texture: dot
    over_life: {size: {0: 0.9, 0.4: 0.6, 0.6: 1}, opacity: {0: 0.2, 0.4: 0.8, 1: 0}}
  - name: circle
    burst: 1
    life: 0.85
    size: 250
    spin: 50
    color: $tint
    texture: rune
    over_life:
      size: {stops: {0: 1, 0.3: 0.72, 0.41: 0.7, 0.6: 1.05, 1: 1.1}, ease: out}
      opacity: {0: 0.5, 0.1: 1}
      erode: {0.55: 0, 1: 1}
  - name: gather                # the inward pull
    rate: 170
    emit_for: 0.14
    shape: {circle: 140, edge: true}
    life: 0.2
    speed: -690
    direction: outward
    size: 5
    color: $tint..$accent
    intensity: 1.4
    trail: {life: 0.08, width: 7}
    forces: {vortex: {speed: 260}}
    over_life: {opacity: {0: 0, 0.3: 1}}
  - name: orb
    burst: 1
    life: 0.38
    size: 170
    spin: 200
    texture: sparkle
    ramp: &charge {0: $deep, 0.4: $tint, 0.8: $accent, 1: white}
    over_life: {size: {0: 0.1, 0.65: 1, 1: 0.3}}
  - name: cloud                 # the release, at 0.36 s
    delay: 0.36
    burst: 12
    life: 0.45..0.62
    speed: 250..560
    spread: 180
    size: 110..150
    rotation: 0..360
    spin: -90..90
    texture: mist
    ramp: {0: $deep, 0.7: $tint, 1: $accent}
    softness: 0.9
    forces: {drag: 7}
    over_life: {size: [0.5, 1.1], erode: {0.2: 0, 1: 1}, additive: 0.1}
  - name: wave
    delay: 0.36
    burst: 1
    life: 0.36
    size: 320
    texture: shock
    ramp: {0: $deep, 0.4: $tint, 1: $accent}
    softness: 0.4
    over_life: {size: {stops: [0.2, 1], ease: out}, erode: {0.2: 0, 1: 1}}
  - name: ribbons
    delay: 0.36
    burst: 10
    life: 0.35..0.5
    speed: 750..1000
    spread: 180
    size: 9
    color: $accent
    trail: {life: 0.16, width: 11, color: [white, $tint]}
    forces: {drag: 6, vortex: {speed: 200}}
    over_life: {opacity: {0.6: 1, 1: 0}}
  - name: flash
    delay: 0.36
    burst: 2
    life: 0.24
    size: 300..340
    rotation: 0..360
    texture: rays
    ramp: *charge
    over_life: {size: [0.8, 1], erode: {0.2: 0, 1: 1}, additive: 0.15}
  - name: motes
    delay: 0.38
    burst: 30
    life: 0.5..0.7
    speed: 350..900
    spread: 180
    size: 18..36
    color: {pick: [$tint, $accent, $accent]}
    texture: sparkle
    forces: {drag: 6.5, gravity: [0, 90]}
    over_life: {size: [1, 1, 0.5, 0.9, 0]}
