// Lays a transparent frame over a chequerboard.
// A canvas cannot do this: it would clamp a glow, whose light exceeds its alpha.

const greys = [0x58, 0x70];

/**
 * Writes C + check·(1 - A) for each pixel. With straight alpha, C is the colour times A.
 * Additive frames are opaque, but are drawn by adding.
 * @param {ImageData} target @param {Uint8Array} pixels
 */
export function overChecks(target, pixels, alpha, side) {
  const { data, width, height } = target;
  for (let y = 0, i = 0; y < height; y++) {
    const row = Math.floor(y / side);
    for (let x = 0; x < width; x++, i += 4) {
      const coverage = alpha === "additive" ? 0 : pixels[i + 3] / 255;
      const weight = alpha === "straight" ? coverage : 1;
      const behind = greys[(row + Math.floor(x / side)) & 1] * (1 - coverage);
      data[i] = pixels[i] * weight + behind;
      data[i + 1] = pixels[i + 1] * weight + behind;
      data[i + 2] = pixels[i + 2] * weight + behind;
      data[i + 3] = 255;
    }
  }
}
