version: 1
duration: 0.6
emitters:
  - {name: bolt, burst: 16, size: 7, color: cyan, shape: {line: [[-50, 40], [50, 30]], jitter: 12, order: even}, ribbon: {taper: [1, 0.3], opacity: [1, 0.5]}}
  - {name: hoop, burst: 7, size: 6, color: orange, speed: 20, direction: outward, shape: {circle: 18, edge: true, order: even}, ribbon: {closed: true}}
  - {name: arc, rate: 30, emit_for: 0.5, size: 8, color: lime, shape: {circle: 45, edge: true, arc: 200..340, order: sweep}}
  - {name: letters, burst: 60, size: 4, position: [0, -62], shape: {text: AB, font: bold, width: 50}}
