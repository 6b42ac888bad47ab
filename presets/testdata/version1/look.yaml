# A loop in perspective, with an include, shading and post effects.
version: 1
loop: true
duration: 0.5
recolor: teal
camera: {position: [0, 60, 200]}
post: {bloom: 0.8, exposure: 0.3, tonemap: soft, motion_blur: {shutter: 90, samples: 2}}
include: {effect: forces.yaml, at: 0.1, scale: 0.5, position: [40, 20], set: {swirl.enabled: false, density: 0.5, time_scale: 2}}
emitters:
  - {name: ground, burst: 1, life: 0.5, size: 90, spin: 180, facing: xz, texture: tile.png, color: maroon}
  - {name: puffs, rate: 7, life: 0.8, speed: 50, spread: 20, size: 30, flip: xy, anchor: [0.5, 0.8], sort: depth, texture: tile.png,
     ramp: [navy, red, yellow], over_life: {erode: [0, 1], heat: [1.5, 0.5], additive: [1, 0]}}
