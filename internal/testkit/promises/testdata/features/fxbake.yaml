# Uses every key that the first release lacks. An entry with no output is pinned by its baseline alone.
version: 1
defaults: {size: 24, frames: 3, alpha: premultiplied, padding: 0}
assets:
  - {effect: [shading.yaml, surfaces.yaml, ribbons.yaml, groups.yaml, gas.yaml, numbers.yaml], size: 40}
  - {effect: [tile.yaml, clean.yaml, Assets/Sparks.prefab]}
  - {effect: scene.tscn, animation: go}
  - {effect: ribbons.yaml, rotate: 30, mirror: x, start: 0.2, supersample: 2}
  - {effect: haze.yaml, output: baked/haze.png, grid: 3x1, pass: [emissive, normal, motion, sixway, distort], flip-y: true}
  - {effect: gas.yaml, output: "baked/{pass}/gas.png", frames: 2, grid: 2x1, pass: [emissive, normal, motion, sixway]}
  - {effect: haze.yaml, output: baked/deep.png, size: 12, at: 0.3, bits: 16}
  - {effect: haze.yaml, output: baked/light.exr, size: 12, at: 0.3}
  - {effect: surfaces.yaml, output: "baked/{variant}.png", at: 0.3, vary: "camera.clip=back,front"}
  - {effect: during.yaml, output: baked/during.png, size: 16, grid: 3x1, segments: true, multiple: 4}
  - {effect: numbers.yaml, output: baked/variants.png, size: 16, frames: 2, alpha: straight, no-trim: true, format: [json, css],
     variants: {near: {}, far: {set: {reach: 50}}}}
