version: 1
description: A honeycomb force field, with a ripple where it is hit
duration: 2
loop: true
params:
  tint: "#27b4ff"
  deep: "#12309c"
  accent: "#d6fbff"
  cells: 2
controls:
  cells: {min: 1, max: 4, step: 1, help: More gives a finer honeycomb}
post:
  bloom: {strength: 0.6, radius: 0.03, threshold: 0.55}
emitters:
  - name: glass
    burst: 1
    life: forever
    size: 300
    color: $deep
    opacity: 0.9
    surface: {shape: sphere, rim: 0.8, side: outside}
  - name: comb                  # drifting noise lights it in patches
    burst: 1
    life: forever
    size: 300
    rotation: -35
    surface: {shape: sphere, axis: &lean [0.5, 1, 0], rim: 0.3, side: outside}
    texture: {image: hex, repeat: [$cells * 2, $cells]}
    mask: {image: noise, repeat: [2, 1], scroll: [0.5, 0.5]}
    ramp: {0: $deep, 0.3: $tint, 0.9: $accent}
    solidity: 2
  - name: rim
    burst: 1
    life: forever
    size: 304
    surface: {shape: sphere, rim: 2.3, side: outside}
    texture: {image: noise, repeat: [2, 1], scroll: [-0.5, 0.5]}
    ramp: {0.3: $tint, 0.8: $accent}
    solidity: 3
  - name: ripple                # black light, so that only the edge of the erosion shows
    delay: 0.5
    burst: {count: 1, every: 0.22, times: 2}
    life: 0.7
    size: 300
    rotation: -35
    surface: {shape: sphere, axis: *lean, arc: 180, side: outside}
    texture: {image: hex, repeat: $cells}
    ramp: [black, black]
    solidity: 2.2
    blend: additive
    erode_map: {image: radial, repeat: -1}
    erode_edge: {color: white, width: 0.16, intensity: 2.4}
    softness: 0.22
    over_life: {erode: {stops: [0.12, 0.85], ease: out}, color: [$accent, $tint, $tint], opacity: {0.35: 1, 1: 0}}
    over_time: {opacity: {0.33: 1, 0.5: 0.7}}
  - name: flash
    delay: 0.48
    burst: 1
    position: &blow [-77, 38, 123]
    life: 0.3
    size: 190
    texture: rays
    ramp: {0: $tint, 0.5: $accent, 0.8: white}
    solidity: 1.5
    over_life: {size: {0: 0.4, 0.15: 1, 1: 0.7}, erode: {0.3: 0, 1: 1}}
  - name: chips
    delay: 0.5
    burst: 12
    position: *blow
    life: 0.3..0.5
    speed: 200..480
    direction: 150
    spread: 100
    size: 10..20
    spin: -400..400
    color: $accent
    texture: shard
    forces: {drag: 6}
    over_life: {size: {0.5: 1, 1: 0}}
