version: 1
description: A bolt that leaps from a caster to one target, and on to another
duration: 0.8
size: 512x256
params:
  tint: "#49a8ff"
  deep: "#4a2fe0"
  from: [-260, -20]
  via: [20, 50]
  to: [260, -40]
  wildness: 46
controls:
  wildness: {min: 0, max: 100, help: How far the bolts stray}
post:
  bloom: {strength: 1, radius: 0.04, threshold: 0.45}
emitters:
  - &bolt
    name: first                 # each burst takes a new path between the same ends
    burst: {count: 40, every: 0.066, times: 8}
    shape: {line: [$from, $via], order: even, jitter: $wildness}
    life: 0.13
    size: 24
    ribbon: {taper: [0.5, 1, 0.8, 1, 0.6]}
    ramp: &charge {0: $deep, 0.55: $tint, 0.95: white}
    solidity: 2.5
    over_life: {size: [1, 0.35], heat: [1.1, 0.3]}
    over_time: {size: {0: 1.2, 0.3: 0.9, 0.6: 0.5}}
  - <<: *bolt
    name: second
    delay: 0.13
    shape: {line: [$via, $to], order: even, jitter: $wildness}
    over_time: {size: {0.15: 1.2, 0.45: 0.9, 0.75: 0.5}}
  - &strike
    name: cast
    burst: {count: 1, every: 0.066, times: 6}
    position: $from
    life: 0.1
    size: 70..100
    rotation: 0..360
    texture: rays
    ramp: *charge
    solidity: 1.5
  - {<<: *strike, name: hit, delay: 0.03, position: $via, size: 110..160, on_birth: [arcs, sparks]}
  - {<<: *strike, name: last-hit, delay: 0.16, position: $to, size: 120..170, on_birth: [arcs, sparks]}
  - name: arcs
    burst: 2
    life: 0.1
    size: 60..100
    rotation: 0..360
    anchor: [0.03, 0.5]
    aspect: 1.3
    color: $tint
    intensity: 1.5
    texture: bolt
    flip: y
  - name: sparks
    burst: 7
    life: 0.2..0.3
    speed: 150..420
    spread: 180
    size: 3..5
    aspect: 1
    stretch: 0.04
    color: $tint..white
    texture: needle
    forces: {drag: 5, gravity: [0, -300]}
    over_life: {size: {0.5: 1, 1: 0}}
