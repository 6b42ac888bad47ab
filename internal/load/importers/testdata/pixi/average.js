// average plays a config with the real emitter in WebGL, and returns the mean of its frames as RGBA, row by row.
async function average({config, flatTextures, assets, side, scale, runs, steps, every}) {
  await new Promise(done => new PIXI.Loader().add(assets.map(([name, url]) => ({name, url}))).load(done));
  const renderer = new PIXI.Renderer({width: side, height: side, backgroundColor: 0x404040, preserveDrawingBuffer: true});
  const sum = new Float64Array(4 * side * side), pixels = new Uint8Array(sum.length);
  let frames = 0, state = 1;
  Math.random = () => (state = state * 48271 % 2147483647) / 2147483647;
  for (let run = 0; run < runs; run++) {
    const stage = new PIXI.Container();
    stage.position.set(side / 2);
    stage.scale.set(scale);
    const emitter = new PIXI.particles.Emitter(stage, PIXI.particles.upgradeConfig(config, flatTextures));
    for (let step = 0; step < steps; step++, emitter.update(1 / 60)) {
      if (step % every) continue;
      renderer.render(stage);
      renderer.gl.readPixels(0, 0, side, side, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, pixels);
      pixels.forEach((value, i) => sum[i] += value);
      frames++;
    }
    emitter.destroy();
  }
  // WebGL's rows run upwards.
  return Array.from(sum, (_, i) => sum[(side - 1 - Math.floor(i / (4 * side))) * 4 * side + i % (4 * side)] / frames);
}
