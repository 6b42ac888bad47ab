version: 1
description: A cartoon puff in which something appears or vanishes
params:
  tint: "#f4f0ff"
  shadow: "#aaa2d0"
  accent: "#ffc933"
emitters:
  - name: lines
    burst: 10
    shape: {circle: 50, edge: true}
    life: 0.18..0.26
    speed: 500..680
    direction: outward
    size: 6
    aspect: 1
    stretch: 0.08
    color: $shadow..$tint
    texture: needle
    forces: {drag: 6}
    over_life: {size: {0.3: 1, 1: 0}}
  - name: ring
    rate: 1000
    emit_for: 0.016
    turn: 137500                # 137.5 degrees between births spreads them evenly
    life: 0.46..0.6
    speed: 520..680
    size: 70..100
    rotation: -25..25
    spin: -60..60
    texture: smoke
    flip: x
    ramp: &shade {0.45: $shadow, 0.8: $tint}
    softness: 0.1
    forces: {drag: 8, gravity: [0, 140]}
    over_life: &puff
      size: {stops: {0: 0.6, 0.3: 1, 1: 0.85}, ease: out}
      erode: {0.35: 0, 1: 0.95}
  - name: middle
    burst: 5
    shape: {circle: 24}
    life: 0.36..0.48
    speed: 40..140
    direction: outward
    size: 100..125
    rotation: -25..25
    texture: smoke
    ramp: *shade
    softness: 0.1
    forces: {drag: 6, gravity: [0, 140]}
    over_life: *puff
  - name: stars
    delay: 0.03
    burst: 7
    shape: {circle: 30, edge: true}
    life: 0.42..0.58
    speed: 520..680
    direction: outward
    size: 18..28
    spin: -400..400
    color: $accent
    texture: gem-star
    intensity: 1.15
    forces: {drag: 6, gravity: [0, -80]}
    over_life: {size: {0.65: 1, 1: 0}}
