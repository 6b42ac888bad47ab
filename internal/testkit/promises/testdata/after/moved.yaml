description: A dot
extends: same.yaml
size: 20
fps: 20
duration: 0.2
emitters: [{name: dot, size: 30, color: red}]
