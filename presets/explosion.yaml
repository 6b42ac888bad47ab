version: 1
description: A fireball that flashes, throws sparks and cools to smoke
params:
  soot: "#4d4644"
  puffs: 14
  sparks_count: 34
  force: 620                    # the speed of the fastest fire
emitters:
  - name: smoke                 # behind the fire, and lasts twice as long
    delay: 0.06
    burst: 12
    shape: {circle: 26}
    life: 0.85..1.15
    speed: 170..430
    direction: outward
    size: 85..125
    rotation: -30..30
    spin: -25..25
    color: $soot
    texture: smoke
    flip: x
    softness: 0.45
    forces: {drag: 6, gravity: [0, 190]}
    over_life:
      size: {stops: [0.45, 1.25], ease: out}
      color: {0: "#ff9050", 0.35: white}
      erode: {0.35: 0, 1: 1}
  - name: wave
    burst: 1
    life: 0.3
    size: 370
    color: "#ffc27a"
    texture: shock
    softness: 0.5
    over_life:
      size: {stops: [0.25, 1], ease: out}
      erode: {0.15: 0, 1: 1}
      additive: 0.6
  - name: fire
    burst: $puffs
    shape: {circle: 18}
    life: 0.55..0.85
    speed: 200..$force
    direction: outward
    size: 75..115
    rotation: 0..360
    spin: -60..60
    texture: fireball
    flip: xy
    softness: 0.3
    ramp: &heat {0: "#201b1b", 0.16: "#382422", 0.3: "#a3200c", 0.46: "#f4600e", 0.64: "#ffab24", 0.82: "#ffe680", 1: "#fffdf0"}
    forces: {drag: 8.5, gravity: [0, 230]}
    over_life:
      size: {stops: {0: 0.45, 0.3: 1, 1: 1.2}, ease: out}
      heat: {0: 1.4, 0.2: 0.85, 0.5: 0.45, 0.8: 0.15}
      erode: {0.45: 0, 1: 1}
  - name: core                  # stays hot after the outside has cooled
    delay: 0.03
    burst: 5
    shape: {circle: 14}
    life: 0.5..0.7
    speed: 60..220
    direction: outward
    size: 95..125
    rotation: 0..360
    spin: -50..50
    texture: fireball
    softness: 0.4
    ramp: *heat
    forces: {drag: 7, gravity: [0, 260]}
    over_life:
      size: {stops: [0.6, 1.1], ease: out}
      heat: {0: 1.7, 0.3: 1.05, 0.65: 0.6, 1: 0.3}
      erode: {0.35: 0, 1: 1}
  - name: sparks
    delay: 0.02
    burst: $sparks_count
    life: 0.35..0.85
    speed: 380..860
    spread: 180
    size: 3..5
    aspect: 1
    stretch: 0.055
    texture: needle
    forces: {drag: 4.6, gravity: [0, -170]}
    over_life:
      color: ["#fff6d0", "#ffc23d", "#f4500e"]
      size: {0.6: 1, 1: 0}
  - name: flash
    burst: 1
    life: 0.1
    size: 280
    rotation: 0..360
    color: "#fff3c8"
    texture: impact
    over_life:
      size: {stops: [0.6, 1.15], ease: out}
      erode: {0.4: 0, 1: 0.8}
  - name: glare
    burst: 1
    life: 0.25
    size: 340
    color: "#ff9a3c"
    blend: additive
    over_life:
      opacity: [1, 0]
