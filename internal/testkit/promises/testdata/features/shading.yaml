version: 1
duration: 0.6
camera: {view: [120, 120]}
emitters:
  - {name: scrolled, burst: 1, size: 56, position: [-30, 30], color: orange, solidity: 2,
     texture: {image: cells, repeat: [2, 1], scroll: [0.5, 0.2], mapping: polar, random_start: true}, mask: disc}
  - {name: warped, burst: 1, size: 56, position: [30, 30], color: cyan, texture: {image: hex, filter: nearest}, warp: {image: caustic, amount: 0.2}}
  - {name: eaten, burst: 1, life: 0.7, size: 56, position: [-30, -30], texture: streaks, erode_map: radial,
     erode_edge: {color: red, width: 0.2, intensity: 2}, over_life: {erode: [0.1, 0.9]}}
  - {name: swept, burst: 1, life: 0.7, size: 50, position: [30, -30], texture: fade, mask: noise, erode_map: sweep, over_life: {erode: [0, 0.8]}}
  - {name: word, burst: 1, size: 70, color: yellow, texture: {text: Hit, font: regular}}
  - {name: hole, burst: 1, size: 18, position: [30, -30], texture: disc, blend: erase}
