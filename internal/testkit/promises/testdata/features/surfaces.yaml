version: 1
duration: 0.6
camera: {view: [130, 130], pitch: 25, yaw: 20, clip: none}
emitters:
  - {name: ring, burst: 1, size: 110, position: [0, -35], spin: 90, color: gold, texture: streaks, surface: {shape: ring, inner: 0.7, arc: 300}}
  - {name: bubble, burst: 1, size: 44, position: [-32, 25], color: cyan, texture: hex, surface: {shape: sphere, rim: 1, side: outside}}
  - {name: vase, burst: 1, size: 40, aspect: 0.6, position: [0, -35], color: violet, texture: cells,
     surface: {profile: [[0.4, 0], [1, 0.4], [0.5, 1]], smooth: true, twist: 90, tilt: 10}}
  - {name: torus, burst: 1, size: 44, position: [34, 25], color: lime, texture: noise, surface: {shape: torus, axis: [1, 1, 0]}}
  - {name: cone, burst: 1, size: 22, position: [-42, -25], color: red, texture: fade, surface: cone}
  - {name: dome, burst: 1, size: 22, position: [42, -25], texture: caustic, surface: dome}
  - {name: tube, burst: 1, size: 18, position: [0, 38], color: orange, texture: square, surface: cylinder}
