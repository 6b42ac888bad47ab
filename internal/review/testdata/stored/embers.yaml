version: 1
size: 32
fps: 10
emitters:
  - name: chips
    burst: 6
    life: 0.3..0.5
    speed: 20..50
    spread: 180
    size: 6..10
    rotation: 0..360
    spin: -90..90
    color: "#806040c0"
    texture: square
    forces: {gravity: [0, -60], drag: 1}
  - name: embers
    rate: 30
    emit_for: 0.2
    life: 0.3
    speed: 30
    spread: 60
    size: 14
    texture: ember.png
    blend: additive
    over_life:
      color: [white, orange, red]
      opacity: [1, 0]
