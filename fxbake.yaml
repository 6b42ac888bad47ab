# The pictures of the README and the docs. `go run . build` makes them; together they must stay under 8 MB.
version: 1
defaults: {background: "#14161c", fps: 20}
assets:
  # The README shows these four side by side.
  - {effect: gas-explosion, output: "out/gallery/{name}.gif", size: 192, max-size: 150KB}
  - {effect: toon-splash, output: "out/gallery/{name}.gif", size: 192, fps: 25, colors: 48, max-size: 90KB}
  - {effect: summoning-circle, output: "out/gallery/{name}.gif", size: 192, max-size: 220KB}
  - {effect: pixel-explosion, output: "out/gallery/{name}.gif", upscale: 3}
  - {effect: docs/tutorial/blast.yaml, output: out/gallery/tutorial.gif, size: 192, fps: 25, colors: 64, max-size: 90KB}
  - effect: explosion
    output: out/gallery/{name}.gif
    size: 256
    fps: 30
    max-size: 400KB
  - effect: explosion
    output: out/gallery/{name}-{variant}.gif
    size: 128
    max-size: 90KB
    variants:
      blue: {recolor: blue}
      green: {recolor: green}
      purple: {recolor: purple}
  - effect: [blood, hit, hit-sparks, coin-burst, lightning, slash]
    output: out/gallery/{name}.gif
    size: 160
    fps: 30
    max-size: 90KB
  - effect: [dust, fireball, flamethrower, muzzle-flash, shockwave]
    output: out/gallery/{name}.gif
    size: 192x128
    fps: 25
    max-size: 90KB
  - effect: [confetti, debris, fire, frost, heal, magic-cast, poof, rain, sparks, splash, torch, hearts, sparkle, steam]
    output: out/gallery/{name}.gif
    size: 144
    max-size: 95KB
  - effect: [bubbles, firework, galaxy, leaves, poison, portal, skyrockets, smoke, snow]
    output: out/gallery/{name}.gif
    size: 128
    fps: 12.5
    max-size: 125KB
  - effect: [aura, charge-up, dissolve, fire-pillar, level-up, light-pillar, tornado]
    output: out/gallery/{name}.gif
    size: 160
    max-size: 130KB
  - {effect: [black-hole, shield], output: "out/gallery/{name}.gif", size: 144, fps: 12, max-size: 140KB}
  - {effect: [chain-lightning, laser], output: "out/gallery/{name}.gif", size: 256x128, fps: 25, max-size: 100KB}
  - {effect: docs/shading.yaml, output: out/gallery/shading.png, at: 0}
  - effect: [toon-dust, toon-explosion, toon-fire, toon-hit, toon-slash]
    output: out/gallery/{name}.gif
    size: 160
    fps: 25
    colors: 48
    max-size: 90KB
  - effect: [toon-lava, toon-slime, toon-smoke]
    output: out/gallery/{name}.gif
    size: 144
    colors: 32
    max-size: 110KB
  - {effect: pixel-magic, output: "out/gallery/{name}.gif", upscale: 2}
  - {effect: [pixel-smoke, pixel-splash], output: "out/gallery/{name}.gif", upscale: 3}
  - {effect: pixel-slash, output: "out/gallery/{name}.gif", upscale: 2, fps: 30}
  - {effect: pixel-hit, output: "out/gallery/{name}.gif", upscale: 3, fps: 30}
  - {effect: pixel-fire, output: "out/gallery/{name}.gif", upscale: 3, fps: 15}
  - {effect: pixel-coin, output: "out/gallery/{name}.gif", upscale: 4, fps: 15}
  - effect: [rain-tile, snow-tile]
    output: out/gallery/{name}.gif
    size: 112
    fps: 15
    max-size: 70KB
  - effect: [blast-wave, heat-haze]
    output: out/gallery/{name}.gif
    background: docs/bricks.png
    max-size: 80KB
  - effect: [star-sphere, tank-rain]   # stills, as a small enough GIF would not do them justice
    output: out/gallery/{name}.png
    size: 192
    at: 1
  - {effect: gas-campfire, output: "out/gallery/{name}.gif", size: 144, max-size: 125KB}
  - {effect: [gas-ground-blast, gas-smoke, gas-torch, gas-wisp, gas-ink], output: "out/gallery/{name}.png", size: 192, at: 0.7}
  - {effect: [gas-mushroom, gas-smoke-ring], output: "out/gallery/{name}.png", size: 192, at: 1.8}
  - {effect: [gas-dust, gas-flame-jet], output: "out/gallery/{name}.png", size: 224x128, at: 0.7}
  - effect: docs/gas/puff.yaml
    output: out/gas/{variant}.png
    size: 128
    at: 0.8
    variants:
      as-written: {}
      buoyancy-a: {set: {gas.buoyancy: 0}}
      buoyancy-b: {set: {gas.buoyancy: 900}}
      swirl-a: {set: {gas.swirl: 0}}
      swirl-b: {set: {gas.swirl: 16}}
      turbulence-a: {set: {gas.turbulence: 0}}
      turbulence-b: {set: {gas.turbulence: 2.5}}
      detail-a: {set: {gas.detail: 0}}
      detail-b: {set: {gas.detail: 6}}
      cooling-a: {set: {gas.cooling: 0.5}}
      cooling-b: {set: {gas.cooling: 2.5}}
      cells-a: {set: {gas.cells: 30}}
      cells-b: {set: {gas.cells: 80}}
      wind-a: {set: {gas.wind: [110, 0]}}
      wind-b: {set: {gas.drag: 6}}
      floor-a: {set: {gas.center: [0, 260], gas.buoyancy: 100}}
      floor-b: {set: {gas.center: [0, 260], gas.buoyancy: 100, gas.floor: true}}
      heat-a: {set: {fire.gas.heat: 0.9}}
      heat-b: {set: {fire.gas.heat: 2.6}}
      expand-a: {set: {fire.gas.expand: 0}}
      expand-b: {set: {fire.gas.expand: 3.6}}
      push-a: {set: {fire.velocity: [200, 0]}}
      push-b: {set: {fire.velocity: [200, 0], fire.gas.push: 1}}
      burn-a: {set: {fire.gas.burn: 0.05}}
      burn-b: {set: {fire.gas.burn: 1.2}}
      mixing-a: {set: {fire.gas.mixing: 0}}
      mixing-b: {set: {fire.gas.mixing: 2}}
      direction-a: {set: {light.direction: [1, 0, 0]}}
      direction-b: {set: {light.direction: [0, 0.5, -1]}}
      shadow-a: {set: {light.shadow: 0}}
      shadow-b: {set: {light.shadow: 8}}
      ambient-a: {set: {light.ambient: black}}
      ambient-b: {set: {light.ambient: skyblue}}
      glow-a: {set: {light.glow: 0}}
      glow-b: {set: {light.glow: 20}}
      crust-a: {set: {fire.lit.crust: 0}}
      crust-b: {set: {fire.lit.crust: 1.6}}
      soot-a: {set: {fire.lit.soot: 0}}
      soot-b: {set: {fire.lit.soot: 0.15}}
      density-a: {set: {density: 0.1}}
      density-b: {set: {density: 4}}
