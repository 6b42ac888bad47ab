version: 1
description: A party popper's burst of tumbling paper
params:
  handful: 17                   # pieces in each of eight quick puffs
  colors: {pick: ["#ff3d71", "#ffc41f", "#22d38a", "#2aa9ff", "#a35cff", "#ff8a2a"]}
emitters:
  - name: paper
    burst: {count: $handful, every: 0.022, times: 8}   # staggered, so that they tumble out of step
    life: 1.25..1.7
    speed: 300..1050
    spread: 42
    size: 12..18
    aspect: 1.2..1.9
    rotation: 0..360
    spin: -420..420
    color: $colors
    texture: square
    forces: &air {gravity: [0, -400], drag: 3..4.4, noise: {strength: 110, wavelength: 90}}
    over_life:
      height: [1, 0.1, 1, 0.1, 1, 0.1, 1, 0.1, 1, 0.1, 1, 0.1, 1]      # tumbles,
      intensity: [1, 0.6, 1.1, 0.6, 1, 0.6, 1.1, 0.6, 1, 0.6, 1.1, 0.6, 1]   # and is dark when edge-on
      size: &shrink {0.85: 1, 1: 0}
  - name: stars
    burst: 14
    life: 1.3..1.7
    speed: 350..950
    spread: 42
    size: 18..26
    spin: -300..300
    color: $colors
    texture: star
    forces: *air
    over_life: {width: [1, 0.2, 1, 0.2, 1, 0.2, 1], size: *shrink}
  - name: streamers
    burst: 9
    life: 0.6..0.9
    speed: 600..1000
    spread: 38
    size: 0.1
    color: $colors
    trail: {life: 0.28, width: 4.5, texture: square, opacity: 1, taper: [1, 1, 0.3]}
    forces: {gravity: [0, -400], drag: 3.4, noise: {strength: 1300, wavelength: 45}}
  - name: pop
    burst: 1
    life: 0.1
    size: 110
    color: "#ffe27a"
    texture: impact
    over_life: {size: [0.7, 1.2], erode: {0.3: 0, 1: 1}}
