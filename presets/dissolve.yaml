version: 1
description: A sprite of your own burns away
duration: 1.6
params:
  sprite: heart                 # --set sprite=hero.png
  tint: white
  ember: "#ff7a1a"
  grain: 1.3
  filter: linear
controls:
  sprite: {help: An image file or a built-in texture}
  tint: {help: Multiplies the sprite}
  filter: {help: nearest keeps pixel art sharp}
  grain: {min: 0.5, max: 6, help: More gives smaller holes}
post:
  bloom: {strength: 1, radius: 0.025, threshold: 0.85}
emitters:
  - &picture
    name: picture               # it chars ahead of the fire
    burst: 1
    life: 1.5
    size: 240
    color: $tint
    texture: {image: $sprite, filter: $filter}
    erode_map: {image: noise, repeat: $grain}
    erode_edge: {color: "#24100c", width: 0.3}
    softness: 0.02
    over_life: {erode: {0.04: 0, 0.2: 0.25, 1: 1}}
  - <<: *picture
    name: fire                  # black light, so that only the edge shows
    color: white
    blend: additive
    ramp: [black, black]
    erode_edge: {color: $ember, width: 0.09, intensity: 2}
    over_life: {erode: {0.04: 0, 0.14: 0, 0.2: 0.108, 1: 1}}
  - name: embers
    delay: 0.35
    rate: 60
    emit_for: 0.85
    shape: {circle: 85}
    life: 0.3..0.45
    velocity: [-20..20, 50..110]
    size: 7..14
    color: $ember..gold
    intensity: 1.5
    texture: shard
    spin: -400..400
    forces: {noise: {strength: 500, wavelength: 70}, drag: 1}
    over_life: {size: [0.6, 1, 0]}
