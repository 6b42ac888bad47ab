version: 1
description: A jet of steam that slows, curls and vanishes
duration: 2
loop: true
params:
  tint: "#eef4f8"
  pressure: 280..420            # the jet's speed
  angle: 90
emitters:
  - name: billows               # shaded, so that the steam shows on white
    rate: 22
    life: 1.1..1.5
    speed: $pressure
    direction: $angle
    spread: 13
    size: 100..140
    rotation: -30..30
    spin: -35..35
    color: $tint
    opacity: 0.5
    texture: smoke
    flip: x
    softness: 0.8
    forces: &air {drag: 2.2, wind: [0, 40], noise: {strength: 60, wavelength: 130}}
    over_life:
      size: {stops: [0.06, 1.1], ease: out}
      opacity: {0: 0, 0.12: 1, 1: 0.4}
      erode: {0.15: 0, 1: 1}
  - name: wisps
    rate: 22
    life: 1..1.6
    speed: $pressure
    direction: $angle
    spread: 12
    size: 100..150
    rotation: 0..360
    spin: -70..70
    color: $tint
    opacity: 0.4
    texture: mist
    softness: 0.7
    forces: *air
    over_life:
      size: {stops: [0.1, 1.1], ease: out}
      opacity: [1, 0.3]
      erode: {0.2: 0, 1: 1}
  - name: jet
    rate: 70
    life: 0.18..0.3
    speed: $pressure
    direction: $angle
    spread: 6
    size: 60..80
    aspect: 3.5
    facing: velocity
    anchor: [0.15, 0.5]
    color: $tint
    texture: mist
    flip: xy
    forces: {drag: 2.2}
    over_life:
      height: [0.5, 2]
      opacity: [1, 0]
