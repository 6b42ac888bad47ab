version: 1
description: A wound's spurt of blood, thrown along an angle
params:
  tint: "#d41424"
  clot: "#6e0612"
  angle: 30
  count: 34
emitters:
  - name: haze
    burst: 7
    life: 0.3..0.5
    speed: 80..520
    direction: $angle
    spread: 28
    size: 80..130
    rotation: 0..360
    color: $tint
    opacity: 0.4
    texture: mist
    forces: {drag: 6}
    over_life: {size: [0.5, 1.2], opacity: [1, 0]}
  - name: gouts
    burst: 8
    life: 0.26..0.4
    speed: 120..420
    direction: $angle
    spread: 30
    size: 100..170
    aspect: 3..4.5
    facing: velocity
    anchor: [0.1, 0.5]
    texture: flame
    flip: y
    ramp: {0.3: $clot, 0.7: $tint}
    softness: 0.04
    forces: {drag: 3, gravity: [0, -260]}
    over_life:
      width: {stops: {0: 0.3, 0.5: 1}, ease: out}
      erode: {0.2: 0, 1: 1}
  - name: burst
    burst: 1
    life: 0.22
    size: 105
    rotation: 0..360
    color: $tint
    texture: splat
    softness: 0.04
    over_life:
      size: {stops: [0.6, 1.1], ease: out}
      erode: {0.15: 0, 1: 1}
  - name: strings
    burst: 7
    life: 0.3..0.45
    speed: 560..880
    direction: $angle
    spread: 30
    size: 8..12
    aspect: 1.2
    facing: velocity
    color: $tint
    texture: droplet
    trail: {life: 0.1, texture: square, opacity: 1, taper: [0.6, 0], color: "#c8c8c8"}
    forces: &fall {drag: 3.2, gravity: [0, -700]}
    over_life: {size: {0.5: 1, 1: 0}}
  - name: drops
    burst: $count
    life: 0.32..0.48
    speed: 250..820
    direction: $angle
    spread: 42
    size: 4..10
    aspect: 1.2
    stretch: 0.025
    color: $clot..$tint
    intensity: 1.3
    texture: droplet
    forces: *fall
    over_life: {size: {0.6: 1, 1: 0}}
