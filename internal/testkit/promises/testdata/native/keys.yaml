# What the presets make little use of.
duration: 0.5
blend_space: linear
background: "#304050"
camera: {position: [40, 60, 220], orbit: 40}
post: {motion_blur: {samples: 2}, exposure: 0.3, bloom: 0.4, tonemap: aces}
include: {effect: hit-sparks, at: 0.1, scale: 0.4}
emitters:
  - {name: cells, burst: 6, speed: 90, spread: 180, size: 30, texture: {image: dot.png, grid: [2, 1]}, flip: xy, anchor: [0.2, 0.7]}
  - {name: floor, burst: 1, size: 120, spin: 90, texture: dot.png, facing: xz, blend: screen}
  - {name: shadow, burst: 30, shape: {image: dot.png, width: 80, colors: true}, blend: multiply, depth_fade: {near: 100, far: 400}}
