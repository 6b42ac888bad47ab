version: 1
description: Autumn leaves that tumble down the wind
duration: 4
loop: true
camera: {view: [400, 400], fill: true}
params:
  colors: {pick: ["#f2a51f", "#e8701a", "#cf3f1c", "#ffcf45", "#a9b032"]}
  wind: 46
  amount: 7                     # near leaves a second
emitters:
  - name: far
    rate: 12
    position: [-480..200, 225]
    life: 8..9
    size: 20..28
    rotation: 0..360
    spin: -130..130
    color: $colors
    intensity: 0.7
    texture: leaf
    flip: y
    forces: {drag: 2, wind: [$wind, -62], noise: {strength: 50, wavelength: 190, speed: 0.25}}
    over_life: &tumble          # a leaf narrows and darkens as it turns edge-on
      height: {stops: [1, 0.15, 1, 0.3, 1, 0.1, 1, 0.5, 1, 0.15, 1, 0.3, 1], ease: in_out}
      intensity: [1, 0.7, 1.1, 0.75, 1, 0.7, 1.1, 0.8, 1, 0.7, 1.1, 0.75, 1]
  - name: near
    rate: $amount
    position: [-420..180, 245]
    life: 6..7.5
    size: 40..60
    rotation: 0..360
    spin: -150..150
    color: $colors
    texture: leaf
    flip: y
    forces: {drag: 2, wind: [$wind, -92], noise: {strength: 75, wavelength: 220, speed: 0.25}}
    over_life: *tumble
