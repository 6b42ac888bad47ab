version: 1
extends: groups.yaml
post: {pixel_art: {colors: 6, clean: true}}
