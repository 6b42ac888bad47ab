version: 1
duration: 0.6
start: auto
rotate: 15
mirror: y
params: {reach: 30}
controls: {reach: {min: 10, max: 60, step: 5, help: How far it goes}}
include: {effect: ribbons.yaml, scale: 0.4, position: [0, 40], rotate: 90, mirror: x, at: 0.1}
emitters:
  - {name: bits, burst: [{count: 4..9}], delay: 0.05..0.1, speed: $reach * 2 + 5, position: [-$reach / 2, 0], spread: 180, size: 14, texture: star,
     over_life: {rotation: [0, 180], size: {stops: [0.4, 1], ease: back}}, over_time: {color: [white, red], opacity: [1, 0.5]}}
