assets: [{effect: embers.yaml}]
