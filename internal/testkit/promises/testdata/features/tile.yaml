version: 1
duration: 0.6
camera: {view: [60, 60], wrap: xy}
post: {bloom: 0.5}
emitters: [{name: flakes, burst: 6, shape: {box: [60, 60]}, velocity: [50, -70], size: 22, texture: star}]
