version: 1
duration: 0.6
groups:
  - {name: water, threshold: 0.4, blur: 1, ramp: {stops: ["#2882e1", "#5ac3fa"], ease: step}, outline: {width: 2, color: navy},
     bevel: {depth: 6, relief: 1, light: [-0.5, 0.6, 0.6], bands: 2, shine: 0.6, shadow: slateblue, highlight: azure}}
  - {name: window, threshold: 0.5, visible: false}
  - {name: fire, mask: window, threshold: 0.2, ramp: [red, yellow], ramp_by: brightness, opacity: 0.8, blend: additive}
emitters:
  - {name: drops, group: water, burst: 14, speed: 10..50, spread: 180, size: 30}
  - {name: hole, group: water, burst: 1, size: 12, texture: disc, blend: erase}
  - {name: pane, group: window, burst: 1, size: 30, position: [45, 0], texture: star}
  - {name: flames, group: fire, burst: 8, size: 30, position: [45, 0], speed: 20, spread: 180}
