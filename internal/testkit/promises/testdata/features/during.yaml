version: 1
loop: true
duration: 0.5
emitters:
  - {name: flash, during: intro, burst: 1, life: 0.4, size: 40, color: red}
  - {name: stream, during: [intro, loop], rate: 12, life: 0.4, speed: 50, spread: 40, size: 16, color: lime}
  - {name: puff, during: outro, burst: 3, life: 0.4, speed: 40, spread: 180, size: 20, color: blue}
