# Earns the warnings of check.
size: 16
duration: 1.05
loop: true
camera: {view: [20, 20]}
emitters: [{burst: 1, life: 0.3, size: 60, texture: square, blend: multiply}]
