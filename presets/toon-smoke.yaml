version: 1
description: A column of cel-shaded puffs that roll in hot gas, and break into crescents
loop: true
duration: 2
params: {tint: "#eeebf5", shade: "#a9a3c4", deep: "#746d99", ink: "#332d4a", wind: 15}
controls:
  wind: {min: -60, max: 60, help: leans the column}
gas: {box: [520, 760, 300], center: [0, 280], cells: 24, buoyancy: 420, swirl: 2, turbulence: 0.4, detail: 0, cooling: 0.7, wind: [$wind, 110], drag: 1.5}
groups:
  - name: smoke
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $deep, 0.57: $shade, 0.77: $tint}, ease: step}
    outline: {width: 2.4, color: $ink}
emitters:
  # The fuel is never seen: it heats and pushes the gas.
  - {name: fuel, rate: 400, shape: {sphere: 34}, life: 0.5, speed: 230, size: 0, gas: {heat: 1, push: 0.6, expand: 1.2, burn: 0.5}}
  - name: puffs
    group: smoke
    rate: 7
    shape: {line: 56, order: even}
    life: 1.7..2.1
    size: 120..200
    spin: -14..14
    texture: puff
    softness: 0.06
    gas: {follow: 1}
    over_life:
      size: {0: 0.18, 0.07: 0.34, 0.55: 0.8, 1: 1}
      intensity: {0: 1.12, 0.8: 0.88}
      erode: {0.6: 0, 1: 1}
