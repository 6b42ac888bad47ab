duration: 0.2
rotate: 20
start: 0.01
camera: {position: [0, 20, 90], target: [0, 1, 0], fov: 40, pitch: 10, yaw: 20, orbit: 90, clip: front}
emitters:
  - burst: 2
    size: 30
    aspect: 1.5
    spin: 200
    position: [0, 0, 3]
    surface: {profile: [[1, 0], [0.5, 1], [0.1, 2]], smooth: true, arc: 300, twist: 90, axis: [0, 1, 1], tilt: 20, rim: 1}
    texture: {image: dot.png, repeat: [2, 1], scroll: [1, 2], random_start: true}
    mask: {image: dot.png, mapping: polar, filter: nearest, repeat: 3}
    warp: {image: dot.png, amount: [0.2, 0.1]}
    erode_map: sweep
    erode_edge: {color: gold, width: 0.2, intensity: 2}
    solidity: 2
    softness: 0.1
    over_life: {erode: [0.1, 0.6], size: [1, 2]}
  - {burst: 1, size: 20, speed: 30, facing: velocity, surface: {shape: torus, inner: 0.5, side: outside}, blend: additive, intensity: 2}
  - {burst: 2, size: 20, facing: {normal: [0, 1, 0.4]}, anchor: [0.5, 1], texture: {image: dot.png, grid: [2, 2], fps: 9}, lit: true}
