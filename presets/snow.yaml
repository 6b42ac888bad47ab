version: 1
description: Drifting snow, from distant specks to turning crystals
duration: 4
loop: true
camera: {view: [400, 400], fill: true}
params:
  tint: "#b9d4f2"
  deep: "#7f9fd0"
  wind: 14
  amount: 22                    # flakes a second in the middle distance
emitters:
  - name: far
    rate: 36
    position: [-330..260, 215]
    life: 11
    size: 3..5.5
    color: $deep..$tint
    opacity: 0.6..1
    texture: dot
    forces: {drag: 2, wind: [$wind, -44], noise: {strength: 18, wavelength: 150, speed: 0.25}}
  - name: flakes
    rate: $amount
    position: [-330..260, 220]
    life: 8
    size: 6..12
    rotation: -30..30
    ramp: [$deep, $tint, white, white]   # a shaded underside keeps it visible on white
    texture: smoke
    forces: {drag: 2, wind: [$wind, -64], noise: {strength: 34, wavelength: 170, speed: 0.25}}
  - name: crystals
    rate: 5
    position: [-290..240, 235]
    life: 6.5
    size: 20..42
    rotation: 0..60
    spin: -70..70
    color: $tint..white
    texture: snowflake
    forces: {drag: 2, wind: [$wind, -88], noise: {strength: 44, wavelength: 200, speed: 0.25}}
    over_life:
      width: {stops: [1, 0.6, 1, 0.7, 1, 0.55, 1], ease: in_out}
