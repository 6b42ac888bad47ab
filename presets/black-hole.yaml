version: 1
description: A black hole, with a disc of burning gas bent round it
duration: 3
loop: true
params:
  tint: "#ff7a1f"
  deep: "#5c0f4a"
  accent: "#fff0c2"
  lean: 0.22
controls:
  lean: {min: -1, max: 1, help: Tips the disc to one side}
post:
  bloom: {strength: 0.6, radius: 0.04, threshold: 0.6}
emitters:
  - name: dark
    burst: 1
    life: forever
    size: 340
    color: "#12041f"
    texture: dot
    solidity: 1.6
  - name: lensed                # the far side of the disc, seen over and under the hole
    burst: 1
    life: forever
    size: 270
    surface: {shape: ring, inner: 0.46, axis: [0, 0, 1], twist: 200}
    texture: &gas {image: streaks, repeat: [2, 0.7], scroll: [2 / 3, 1 / 3]}
    mask: &inward {image: fade, repeat: [1, -1]}
    ramp: &heat {0: $deep, 0.3: $tint, 0.75: $accent, 1: white}
    solidity: 3.5
  - &disc
    name: far-disc
    burst: 1
    life: forever
    size: 500
    rotation: 180
    surface: {shape: ring, inner: 0.29, axis: [-$lean, 1, 0.24], arc: 180}
    texture: {image: streaks, repeat: [1, 1.2], scroll: [2 / 3, 1 / 3]}
    mask: *inward
    ramp: *heat
    solidity: 5
    over_life: {heat: 1.25}
  - name: photons
    burst: 1
    life: forever
    size: 164
    texture: halo
    ramp: *heat
    solidity: 1.5
  - name: horizon
    burst: 1
    life: forever
    size: 124
    color: black
    texture: disc
  - {<<: *disc, name: near-disc, rotation: 0}
  - name: stars                 # they fall in along spirals
    rate: 9
    shape: {circle: 185, edge: true}
    life: 1.2
    size: 0
    color: $tint..$accent
    trail: {life: 0.22, width: 4}
    forces: {vortex: {speed: 260, radius: 120}, attract: {strength: 300, kill: 62}, drag: 1}
    over_life: {opacity: {0: 0, 0.4: 1}}
