version: 1
description: Glints that twinkle round something precious
duration: 2
loop: true
params:
  tint: "#ffb82e"
  highlight: "#fff6d6"
  radius: 80
emitters:
  - name: motes
    rate: 30
    shape: {circle: $radius}
    life: 0.8..1.4
    velocity: [-8..8, 4..20]
    size: 2..5
    color: $tint..$highlight
    texture: disc
    over_life: {size: [0, 1, 0.5, 1, 0]}
  - name: small
    rate: 22
    shape: {circle: $radius}
    life: 0.5..0.8
    velocity: [0, 8]
    size: 20..38
    color: $tint
    texture: sparkle
    over_life: {size: {stops: {0: 0, 0.3: 1, 1: 0}, ease: in_out}}
  - name: aura
    burst: 1
    life: 0.7
    size: 90
    color: $tint
    blend: additive
    over_life: {opacity: {0: 0, 0.25: 0.6, 1: 0}}
  - name: cross                 # the short diagonal points of a glint
    burst: 1
    life: 0.55
    size: 44
    rotation: 40
    spin: 20
    color: $highlight
    texture: sparkle
    over_life: {size: {stops: {0: 0, 0.3: 1, 1: 0}, ease: in_out}}
  - name: glints
    rate: 5
    shape: {circle: 62}
    life: 0.7
    size: 60..105
    rotation: -12..0
    spin: 20
    texture: sparkle
    ramp: {0: $tint, 0.6: $tint, 1: $highlight}
    over_life: {size: {stops: {0: 0, 0.25: 1, 1: 0}, ease: in_out}}
    on_birth: [aura, cross]
