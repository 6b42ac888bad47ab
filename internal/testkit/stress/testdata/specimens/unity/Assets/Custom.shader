Properties { _MainTex ("", 2D) _TintColor ("", Color) = (1, 1, 1, 1) }
Blend SrcAlpha [_DstBlend]
