version: 1
description: A ball of fire in flight along +x, for a projectile
duration: 1
loop: true
size: 384x192
params:
  wake: -380                    # the speed of the air going by
  soot: "#5c5350"
emitters:
  - name: smoke
    rate: 16
    position: [-90, -10..10]
    life: 0.45..0.6
    velocity: [-260, -25..25]
    size: 45..70
    rotation: -30..30
    color: $soot
    opacity: 0.7
    texture: smoke
    softness: 0.6
    over_life: {size: [0.7, 1.2], erode: {0.2: 0, 1: 1}}
  - name: light
    burst: 1
    life: forever
    position: [-20, 0]
    size: 230
    aspect: 1.25
    color: "#ff6a1a"
    opacity: 0.8
    blend: additive
  - name: tail
    rate: 56
    shape: {circle: 18}
    life: 0.35..0.55
    velocity: [-120, -25..25]
    size: 95..135
    aspect: 2
    rotation: 174..186
    anchor: [0.22, 0.5]
    texture: flame
    flip: y
    softness: 0.25
    ramp: {0.1: "#6e1008", 0.3: "#d42e0a", 0.5: "#ff7412", 0.75: "#ffc234", 1: "#fff2b0"}
    forces: {drag: 4, wind: [$wake, 0], noise: {strength: 200, wavelength: 120, speed: 2}}
    over_life:
      size: {0: 0.8, 0.2: 1, 1: 0.55}
      opacity: {0: 0, 0.1: 1}
      heat: [0.95, 0.6, 0.35]
      erode: {0.25: 0, 1: 1}
      additive: 0.22
  - name: head
    rate: 24
    life: 0.28
    velocity: [-70, 0]
    position: [8, 0]
    size: 76..84
    rotation: 0..360
    spin: -240..240
    texture: fireball
    softness: 0.5
    ramp: {0.2: "#ff741200", 0.4: "#ff951c", 0.7: "#ffd95c", 1: "#fffbe6"}
    over_life:
      opacity: {0: 0, 0.2: 1}
      heat: [1.1, 0.65]
      erode: {0.4: 0, 1: 1}
      additive: 0.2
  - name: embers
    rate: 26
    shape: {circle: 34}
    life: 0.35..0.65
    velocity: [-200, -130..130]
    size: 2..3.5
    aspect: 1
    stretch: 0.035
    texture: needle
    forces: {drag: 3, wind: [$wake, 0]}
    over_life: {color: ["#ffe9a0", "#ffa126", "#e8400c"], size: {0.6: 1, 1: 0}}
