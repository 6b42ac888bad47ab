# Uses every key that the release has.
version: 1
defaults: {size: 32, fps: 10, allow: [clipped, stray-particle]}
assets:
  - {effect: still.yaml, output: out/still.gif, quality: 80, max-size: 50KB, plays: 2, background: transparent, matte: white, strict: true}
  - {effect: [hit, still.yaml], output: out/atlas.png, format: [json, css], padding: 4, max-page: 512, power-of-two: true, no-trim: true}
  - {effect: "imported/*.pex", output: out/imported.png, at: 0.5}
  - effect: "preset:spark*"
    output: out/{name}-{variant}.png
    frames: 4
    variants:
      plain: {}
      ice: {recolor: cyan, seed: 2, set: {density: 0.5}}
      retro: {pixel_art: true, colors: 8, dither: 0.5, outline: black, upscale: 2}
      duotone: {pixel-art: true, palette: [black, gold]}
  - {effect: hit, output: "out/hit-{seed}.png", seeds: 1..2, fit: each, grid: 2x2, sheet-size: 64, pot: true, alpha: premultiplied}
  - {effect: firework, output: out/firework.png, loop: true, duration: 1, segments: true, scales: [1, 2]}
  - {effect: still.yaml, output: [out/still/, out/still.webp], solo: dot, texture: native/dot.png, pivot: [0.5, 0.75], pixels-per-unit: 2}
  - {effect: poof, command: render, output: out/contact.png, contact: true}
  - {effect: "native/**/*.yaml"}
