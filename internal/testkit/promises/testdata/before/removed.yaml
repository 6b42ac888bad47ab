size: 16
duration: 0.1
emitters: [{name: dot, burst: 1, color: orange}]
