version: 1
description: A column of thick smoke that swells and thins as it climbs
duration: 3
loop: true
params:
  tint: "#b4b1b0"
  wind: 10
  amount: 13                    # puffs a second
emitters:
  - name: haze                  # softens the column's edge
    rate: 5
    life: 2.4..3
    speed: 85..105
    spread: 14
    size: 120..150
    rotation: 0..360
    spin: -20..20
    color: $tint
    opacity: 0.55
    texture: mist
    forces: &air {drag: 0.7, wind: [$wind, 52], noise: {strength: 12, wavelength: 160}}
    over_life:
      size: [0.15, 1.1]
      opacity: {0: 0, 0.3: 1, 1: 0}
  - name: puffs
    rate: $amount
    shape: {line: 10}
    life: 2.5..3.3
    speed: 85..115
    spread: 17
    size: 95..135
    rotation: -25..25
    spin: -14..14
    color: $tint
    intensity: 0.8..1.1
    texture: smoke
    flip: x
    softness: 0.7
    forces: *air
    over_life:
      size: {0: 0.2, 0.3: 0.6, 1: 1.15}
      color: {0: "#8a8888", 0.6: white}
      opacity: {0: 0, 0.05: 1, 0.5: 0.9, 1: 0.5}
      erode: {0.3: 0, 1: 1}
