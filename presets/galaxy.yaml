version: 1
description: A spiral galaxy, turning slowly
duration: 4
loop: true
params:
  tint: "#4f86ff"
  accent: "#ff5fb8"
  heart: "#ffcf94"
camera: {position: [0, -520, 760]}
emitters:
  - name: disc                  # dark, so that the light shows on white
    burst: 1
    life: forever
    size: 440
    aspect: 1.2
    color: "#1d1660"
    texture: dot
  # An arm is what a turning jet leaves behind. There are two, back to back, so half a turn makes a period.
  - name: gas
    rate: 24
    shape: {circle: 9}
    turn: &jets 45
    direction: &arms {pick: [0, 180]}
    spread: 20
    life: 8..10
    speed: 19
    size: 75..108
    rotation: 0..360
    opacity: 0.4
    texture: mist
    forces: &orbit {vortex: {speed: 12, radius: 200}}
    over_life:
      size: [0.45, 1]
      color: {0.1: $heart, 0.3: "#a070ff", 0.55: $tint}
      opacity: {0: 0, 0.2: 0.5, 0.7: 1, 1: 0}
      additive: 0.55
  - name: stars
    rate: 100
    shape: {circle: 12}
    turn: *jets
    direction: *arms
    spread: 17
    life: 7.5..10.5
    speed: 17..21
    size: 1.5..3.8
    intensity: 1.6
    color: {pick: [white, white, $tint, $tint, $accent]}
    texture: dot
    blend: additive
    forces: *orbit
    over_life: {opacity: {0.05: 0, 0.3: 0.6, 0.8: 1, 1: 0}}
  - name: nebulae
    rate: 5
    shape: {circle: 12}
    turn: *jets
    direction: *arms
    life: 7.5..9.5
    speed: 19
    size: 14..28
    color: $accent
    blend: additive
    forces: *orbit
    over_life: {opacity: {0.2: 0, 0.45: 0.9, 0.8: 0.9, 1: 0}}
  - name: field                 # stars between the arms, which twinkle
    rate: 40
    shape: {circle: 195}
    life: 1.5..3
    size: {pick: [4, 5, 6, 7, 9, 16]}
    color: $tint..white
    texture: sparkle
    forces: *orbit
    over_life: {size: [0, 1, 0]}
  - name: bulge
    burst: 1
    life: forever
    size: 210
    aspect: 1.3
    color: $heart
    intensity: 1.2
    blend: additive
