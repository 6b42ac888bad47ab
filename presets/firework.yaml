version: 1
description: A fizzing firework that climbs to its target and leaves a fall of embers
params:
  hot: "#ff5a28"
  cool: "#ffc86e33"             # at 0.2 opacity
  target: [60, 300]
post:
  bloom: {strength: 0.5, radius: 0.03, threshold: 0.7}
emitters:
  - name: embers
    rate: 200
    emit_for: 2
    max_particles: 500
    path: {stops: [[-60, 0], $target], duration: 1.6, ease: out}
    life: 1..5
    speed: 4..60
    spread: 180
    size: 32
    rotation: 0..360
    texture: [sparkle, sparkle, glow]
    forces: {gravity: [0, -10], drag: 0.5}
    over_life:
      color: [$hot, $cool]
      size: [1, 0.2]
      additive: 0.55            # partly opaque, so that it shows on white
      intensity: [1.4, 1, 1.6, 1, 3, 1.5, 6, 2, 9, 4, 0]   # old embers crackle
