description: A dot
extends: same.yaml
