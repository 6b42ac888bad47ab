version: 1
description: A cel-shaded pool of lava, whose bubbles swell and spit
loop: true
duration: 2
params: {hot: "#ffd23c", body: "#ff7a14", crust: "#61374f", spit: 7}
controls:
  spit: {min: 0, max: 14, help: gobs from each bubble}
groups:
  - &molten
    name: lava
    threshold: 0.2
    blur: 1.5
    ramp: {stops: {0: "#d42a20", 0.36: $body, 0.75: $hot, 1: "#fff6c4"}, ease: step}
    outline: {width: 2.5, color: "#2b1020"}
  - {<<: *molten, name: spray}
  - name: rocks
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: "#38203a", 0.5: $crust, 0.75: "#96596a"}, ease: step}
    outline: {width: 2, color: "#2b1020"}
emitters:
  - {name: pool, group: lava, burst: 1, life: forever, size: 290, aspect: 2.8, opacity: 0.3, texture: disc}
  - name: currents
    group: lava
    rate: 14
    shape: {box: [220, 60], order: even}
    life: 1.2..1.8
    velocity: [-18..18, 0]
    size: 60..110
    aspect: 3
    opacity: 0.24
    texture: dot
    over_life: {opacity: [0, 1, 0]}
  - name: bank
    group: rocks
    burst: 22
    life: forever
    shape: {circle: 146, edge: true, order: even}
    turn: {axis: [1, 0, 0], angle: -69}
    sort: depth
    size: 36..62
    aspect: 1.1..1.5
    rotation: -20..20
    texture: rock
  - name: bubble
    group: lava
    rate: 2
    shape: {box: [130, 24], order: even}
    life: 0.8
    size: 80..105
    aspect: 1.7
    opacity: 0.8
    texture: dot
    over_life: {size: {stops: [0.2, 1], ease: out}, opacity: [0, 1, 1]}
    on_death: gobs
  - name: gobs
    group: spray
    burst: $spit
    shape: {circle: 14}
    life: 1.3
    speed: 280..560
    spread: 13
    size: 20..42
    stretch: 0.03
    opacity: 1
    texture: dot
    forces: {gravity: [0, -800], floor: {y: 0, kill: true}}
    over_life: {opacity: [1, 0.85, 0.6]}
    on_update: tail
    on_death: splash
  - {name: tail, group: spray, rate_over_distance: 0.22, life: 0.12, size: 20, opacity: 0.3, texture: dot, over_life: {size: [1, 0.3]}}
  - {name: splash, group: lava, burst: 1, life: 0.4, size: 60, aspect: 3, opacity: 0.6, texture: dot, over_life: {size: [0.4, 1], opacity: [1, 0]}}
