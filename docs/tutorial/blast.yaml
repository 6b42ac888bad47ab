# fx/blast.yaml
extends: toon-explosion
params: {arms: 0, soot: "#4f8fc0", shade: "#2c4a80"}
emitters:
  - name: sparks                # the preset has this one, so only these keys change
    burst: 30
  - name: loot                  # a new one, drawn on top
    delay: 0.1
    burst: 8
    life: 0.7..0.9
    speed: 650..850             # each star draws its own
    spread: 22                  # degrees to either side of straight up
    size: 60..80
    spin: -300..300
    texture: gem-star
    ramp: {0.5: darkorange, 1: yellow}
    forces: {gravity: [0, -1300]}
    over_life: {size: {0: 0.3, 0.15: 1, 0.8: 1, 1: 0}}
