# The pictures of docs/gallery.md. `go run . build` makes them; together they must stay under 4 MB.
version: 1
defaults: {background: "#14161c", fps: 20, max-size: 90KB}
assets:
  - effect: explosion
    output: out/gallery/{name}.gif
    size: 256
    fps: 30
    max-size: 400KB
  - effect: explosion
    output: out/gallery/{name}-{variant}.gif
    size: 128
    variants:
      blue: {recolor: blue}
      green: {recolor: green}
      purple: {recolor: purple}
  - effect: [blood, hit, hit-sparks, coin-burst, lightning, slash]
    output: out/gallery/{name}.gif
    size: 160
    fps: 30
  - effect: [dust, fireball, flamethrower, muzzle-flash, shockwave]
    output: out/gallery/{name}.gif
    size: 192x128
    fps: 25
  - effect: [confetti, debris, fire, frost, heal, magic-cast, poof, rain, sparks, splash, torch, hearts, sparkle, steam]
    output: out/gallery/{name}.gif
    size: 144
  - effect: [bubbles, firework, galaxy, leaves, poison, portal, skyrockets, smoke, snow, tank-rain]
    output: out/gallery/{name}.gif
    size: 128
    fps: 12.5
    max-size: 125KB
  - effect: star-sphere             # a still, as its eight seconds would not fit
    output: out/gallery/{name}.png
    size: 128
    at: 0
