version: 1
description: A shock wave that refracts what is behind it; bake it with --pass distort, or over a --background image
params:
  strength: 16                  # the furthest that its front moves the scene
  tint: "#bfe4ff"
emitters:
  - name: front
    burst: 1
    life: 0.6
    size: 400
    texture: halo
    distort: $strength
    over_life: &spread
      size: {stops: {0: 0.08, 0.25: 0.55, 0.6: 0.85, 1: 1}}
      opacity: {0.35: 1, 0.75: 0.2, 0.9: 0.04, 1: 0}
  - name: wake                  # the air that rushes back in behind it
    delay: 0.05
    burst: 1
    life: 0.55
    size: 300
    texture: halo
    distort: -$strength * 0.6
    over_life: *spread
  - name: bulge
    burst: 1
    life: 0.25
    size: 220
    texture: dot
    distort: $strength * 1.5
    over_life: {size: {stops: [0.3, 1], ease: out}, opacity: [1, 0]}
  - name: vapour
    burst: 1
    life: 0.6
    size: 345
    rotation: 0..360
    texture: shock
    color: $tint
    opacity: 0.3
    blend: additive
    over_life: *spread
  - name: flash
    burst: 1
    life: 0.14
    size: 170
    texture: sparkle
    color: $tint
    intensity: 1.6
    blend: additive
    over_life: {size: [1, 0.3], opacity: {0.4: 1, 1: 0}}
