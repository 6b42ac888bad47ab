version: 1
description: A fireball that flashes, throws sparks and cools to smoke
params:
  soot: "#756d69"
  puffs: 18
  shrapnel: 36
  force: 300..720               # the speed of the fire
emitters:
  - name: wave
    burst: 1
    life: 0.22
    size: 370
    color: "#ffc88a"
    texture: shock
    softness: 0.9
    over_life:
      size: {stops: [0.35, 1], ease: out}
      opacity: [0.9, 0.3]
      erode: [0, 0.9]
      additive: 0.5
  - name: smoke                 # behind the fire, and outlasts it
    delay: 0.06
    burst: 20
    shape: {circle: 40}
    life: 0.9..1.06
    speed: 0..470
    direction: outward
    size: 100..145
    rotation: -30..30
    spin: -25..25
    color: $soot
    intensity: 0.7..1.1
    texture: smoke
    flip: x
    softness: 0.6
    forces: {drag: 5.5, gravity: [0, 150]}
    over_life:
      size: {stops: [0.5, 1.2], ease: out}
      color: {0.1: "#b05030", 0.35: "#a08078", 0.7: white}
      erode: {stops: {0.25: 0, 1: 1}, ease: in}
  - name: jets                  # break the round outline
    delay: 0.02
    burst: 11
    shape: {circle: 12, edge: true}
    life: 0.3..0.45
    speed: 650..1050
    direction: outward
    size: 100..150
    aspect: 2.4..3.4
    facing: velocity
    texture: fireball
    flip: xy
    softness: 0.3
    ramp: &heat {0.12: "#2b141000", 0.27: "#701a0cc0", 0.41: "#dc440c", 0.57: "#ff951c", 0.78: "#ffd95c", 1: "#fffbe6"}
    forces: {drag: 9}
    over_life:
      size: {stops: {0: 0.5, 0.4: 1}, ease: out}
      heat: [1.3, 0.7, 0.35]
      erode: {0.3: 0, 1: 1}
  - name: fire
    burst: $puffs
    shape: {circle: 20}
    life: 0.55..0.85
    speed: $force
    direction: outward
    size: 85..130
    rotation: 0..360
    spin: -60..60
    texture: fireball
    flip: xy
    softness: 0.3
    ramp: *heat
    forces: {drag: 9, gravity: [0, 230]}
    over_life:
      size: {stops: {0: 0.45, 0.3: 1, 1: 1.2}, ease: out}
      heat: {0: 1.4, 0.18: 0.85, 0.45: 0.5, 1: 0.15}
      erode: {0.45: 0, 1: 1}
  - name: core                  # stays hot after the outside has cooled
    delay: 0.02
    burst: 9
    shape: {circle: 24}
    life: 0.62..0.82
    speed: 60..300
    direction: outward
    size: 95..135
    rotation: 0..360
    spin: -50..50
    texture: fireball
    flip: xy
    softness: 0.3
    ramp: *heat
    forces: {drag: 7, gravity: [0, 260]}
    over_life:
      size: {stops: [0.6, 1.15], ease: out}
      heat: {0: 1.4, 0.22: 0.92, 0.55: 0.58, 1: 0.25}
      erode: {0.45: 0, 1: 1}
      additive: {0.1: 0.25, 0.4: 0.04}
  - name: crust                 # soot that forms in front of the cooling fire
    delay: 0.18
    burst: 10
    shape: {circle: 75, edge: true}
    life: 0.78..0.92
    speed: -40..110
    direction: outward
    size: 95..125
    rotation: -30..30
    spin: -30..30
    color: $soot
    texture: smoke
    flip: x
    softness: 0.4
    forces: {drag: 4, gravity: [0, 130]}
    over_life:
      size: [0.8, 1.2]
      color: {0.1: "#ff3c10", 0.35: "#c07058", 0.7: white}
      erode: {0: 1, 0.45: 0.2, 0.6: 0.25, 1: 1}
  - name: sparks
    delay: 0.02
    burst: $shrapnel
    shape: {circle: 40}
    life: 0.35..0.9
    speed: 400..740
    direction: outward
    size: 2.5..4.5
    aspect: 1.5
    stretch: 0.085
    anchor: [0.8, 0.5]
    texture: needle
    forces: {drag: 4.6, gravity: [0, -110]}
    over_life:
      color: ["#fff6d0", "#ffc23d", "#ff6a14"]
      size: {0.6: 1, 1: 0}
  - name: glare
    burst: 1
    life: 0.6
    size: 380
    color: "#f06a1c"
    blend: additive
    over_life:
      opacity: {stops: [1, 0], ease: out}
  - name: flash
    burst: 2
    life: 0.06
    size: 270..330
    rotation: 0..360
    color: "#ffd070"
    texture: impact
    over_life:
      size: [0.75, 1.2]
  - name: blaze
    burst: 1
    life: 0.1
    size: 170
    color: "#fff0d0"
    intensity: 1.3
    blend: additive
    over_life:
      opacity: [1, 0]
