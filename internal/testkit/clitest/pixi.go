package clitest

// PixiDot is another tool's effect, whose texture dot.png has to be searched for.
const PixiDot = `{"lifetime": {"min": 0.2, "max": 0.2}, "frequency": 0.05, "emitterLifetime": 0.1, "pos": {"x": 0, "y": 0},
"behaviors": [{"type": "textureSingle", "config": {"texture": "dot.png"}}]}`
