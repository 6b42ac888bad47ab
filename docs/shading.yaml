version: 1
description: The picture in shading.md
size: 720x260
background: "#14161c"
camera: {view: [720, 260], pitch: 22}
emitters:
  - &one {name: polar, burst: 1, size: 104, position: [-300, 70], color: "#6fd3ff", texture: {image: hex, mapping: polar, repeat: [2, 0.5]}}
  - {<<: *one, name: mask, position: [-180, 70], texture: caustic, mask: dot, solidity: 3}
  - {<<: *one, name: warp, position: [-60, 70], texture: star, warp: noise}
  - &eaten {<<: *one, name: noise, position: [60, 70], color: white, texture: heart, erode_map: noise, erode_edge: {color: orange}, softness: 0.02, over_life: {erode: 0.35}}
  - {<<: *eaten, name: hex, position: [180, 70], texture: disc, erode_map: hex}
  - {<<: *eaten, name: sweep, position: [300, 70], texture: rune, erode_map: sweep}
  - &skin {<<: *one, name: ring, position: [-300, -70], texture: {image: hex, repeat: [2, 0.5]}, solidity: 1.5, surface: ring}
  - {<<: *skin, name: cylinder, position: [-180, -105], size: 90, aspect: 1.2, surface: cylinder}
  - {<<: *skin, name: cone, position: [-60, -115], aspect: 1.2, surface: cone}
  - {<<: *skin, name: dome, position: [60, -90], surface: dome}
  - {<<: *skin, name: sphere, position: [180, -70], texture: {image: hex, repeat: [2, 1]}, surface: {shape: sphere, rim: 0.7}}
  - {<<: *skin, name: torus, position: [300, -70], texture: {image: hex, repeat: [2, 1]}, surface: {shape: torus, side: outside}}
