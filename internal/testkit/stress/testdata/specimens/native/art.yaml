duration: 0.2
post: {pixel_art: {palette: colors.ase, threshold: 0.3, dither: 0.5, outline: black, clean: true, upscale: 1}}
emitters:
  - {burst: 1, size: 30, model: {file: wedge.obj, tumble: 200}, texture: dot.png}
  - {burst: 1, size: 20, position: [-20, 0], texture: {text: AB, font: font.ttf}}
  - {burst: 3, size: 6, shape: {text: BA, font: font.ttf, width: 30}, texture: dot.tga, mask: dot.psd}
  - {burst: 1, size: 20, position: [20, 0], texture: dot.svg}
