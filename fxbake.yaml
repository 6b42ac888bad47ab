# The pictures of docs/gallery.md. `go run . build` makes them; together they must stay under 8 MB.
version: 1
defaults: {background: "#14161c", fps: 20}
assets:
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
  - effect: [aura, charge-up, dissolve, fire-pillar, level-up, light-pillar, summoning-circle, tornado]
    output: out/gallery/{name}.gif
    size: 160
    max-size: 130KB
  - {effect: [black-hole, shield], output: "out/gallery/{name}.gif", size: 144, fps: 12, max-size: 140KB}
  - {effect: [chain-lightning, laser], output: "out/gallery/{name}.gif", size: 256x128, fps: 25, max-size: 100KB}
  - {effect: docs/shading.yaml, output: out/gallery/shading.png, at: 0}
  - effect: [toon-dust, toon-explosion, toon-fire, toon-hit, toon-slash, toon-splash]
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
  - {effect: [pixel-explosion, pixel-magic], output: "out/gallery/{name}.gif", upscale: 2}
  - {effect: [pixel-smoke, pixel-splash], output: "out/gallery/{name}.gif", upscale: 3}
  - {effect: pixel-slash, output: "out/gallery/{name}.gif", upscale: 2, fps: 30}
  - {effect: pixel-hit, output: "out/gallery/{name}.gif", upscale: 3, fps: 30}
  - {effect: pixel-fire, output: "out/gallery/{name}.gif", upscale: 3, fps: 15}
  - {effect: pixel-coin, output: "out/gallery/{name}.gif", upscale: 4, fps: 15}
  - effect: [star-sphere, tank-rain]   # stills, as a small enough GIF would not do them justice
    output: out/gallery/{name}.png
    size: 192
    at: 1
