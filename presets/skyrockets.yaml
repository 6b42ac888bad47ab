version: 1
description: A firework display of rockets that climb, burst and crackle
duration: 3
loop: true
params:
  colors: {pick: ["#ff4060", "#ffb52e", "#35e08a", "#3fa9ff", "#c65cff"]}
  count: 70                     # stars in a burst
post:
  bloom: {strength: 0.8, radius: 0.025, threshold: 0.4}
emitters:
  - name: rockets
    rate: 2
    shape: {line: 80}
    life: 0.8..1
    speed: 370..520
    spread: 15
    size: 10
    color: $colors
    intensity: 1.4
    trail: {life: 0.3, width: 5}
    forces: {gravity: [0, -330]}
    on_update: exhaust
    on_death: [{emitter: flash, inherit: {color: true}}, {emitter: stars, inherit: {color: true}}, pistil]
  - name: exhaust
    rate: 45
    life: 0.25..0.5
    speed: 5..30
    spread: 180
    size: 2..4
    color: "#ffc463"
    texture: disc
    forces: {gravity: [0, -80]}
    over_life: {size: [1, 0]}
  - name: flash
    burst: 1
    life: 0.4
    size: 240
    blend: additive
    over_life: {opacity: {stops: [1, 0], ease: out}}
  - name: stars
    burst: $count
    shape: {sphere: 1, edge: true}
    life: 0.95..1.35
    speed: 370..420
    direction: outward
    size: 11
    trail: {life: 0.55, width: 5.5}
    forces: {drag: 2.8, gravity: [0, -60]}
    over_life:
      intensity: {0: 2.5, 0.3: 1.4}
      opacity: {0.6: 1, 0.7: 0.5, 0.8: 0.9, 1: 0}
      additive: 0.1
  - name: pistil                # a slower, golden heart that glitters
    burst: 36
    shape: {sphere: 1, edge: true}
    life: 0.9..1.5
    speed: 160..240
    direction: outward
    size: 12..18
    color: "#ffc851"
    texture: sparkle
    forces: {drag: 2.8, gravity: [0, -60]}
    over_life: {size: [1, 1, 0.6, 1, 0.2, 1.1, 0.1, 1, 0]}
