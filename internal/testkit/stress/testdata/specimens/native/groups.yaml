duration: 0.2
loop: true
camera: {view: [44, 28], center: [0, 0], wrap: xy}
post: {bloom: {strength: 1, radius: 0.1, threshold: 0.5}, motion_blur: {shutter: 180, samples: 2}}
groups:
  - {name: goo, blur: 1, threshold: 0.4, ramp: [navy, teal], outline: {width: 2}, bevel: {depth: 3, relief: 1, light: [1, 1, 1], bands: 3, shine: 0.5}, mask: hole, opacity: 0.9}
  - {name: hole, threshold: 0.1, visible: false}
emitters:
  - {rate: 30, life: 0.3, size: 9, speed: 60, spread: 180, texture: dot.png, group: goo, intensity: 1, opacity: 0.9}
  - {burst: 1, life: forever, size: 30, aspect: 1.5, texture: dot.png, group: hole}
  - {burst: 5, life: 0.2, size: 3, texture: dot.png, shape: {line: [30, 9], jitter: 4, order: even}, ribbon: {taper: [0, 1], closed: true}, group: goo}
  - {burst: 1, life: 0.2, size: 12, position: [9, 2], texture: dot.png, distort: 3}
include: {effect: arithmetic.yaml, at: 0, scale: 0.5, rotate: 20, position: [1, 2]}
