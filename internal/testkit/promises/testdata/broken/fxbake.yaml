assets:
  - {effect: hit, output: "hit-{variant}.png", size: 16, frames: 2, variants: {red: {}}}
  - {effect: ./missing.yaml, output: missing.png}
