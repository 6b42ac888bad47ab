version: 1
duration: 0.6
camera: {view: [200, 200], center: [0, 60]}
gas: {box: [240, 260], center: [0, 90], cells: 14, buoyancy: 900, swirl: 5, turbulence: 1, detail: 1.5, cooling: 1.5, drag: 0.8, wind: [40, 0], floor: true}
light: {direction: [-0.6, 0.6, 0.5], color: wheat, ambient: "#384050", shadow: 1.2, glow: 0.8}
emitters:
  - {name: fuel, burst: 900, shape: {sphere: 28}, size: 14, opacity: 0.5, color: gray, sort: depth, ramp: ["#0000", red, yellow],
     lit: {crust: 0.3, soot: 0.8}, gas: {heat: 1, expand: 1.5, push: 0.2, burn: 0.25, mixing: 15}}
  - {name: embers, burst: 12, speed: 80, spread: 70, size: 10, color: orange, blend: additive, gas: {follow: 0.4}}
