// Each engine loads a sheet as docs/engines shows, and plays it on a clock that the test turns.
// A job is {base, background, width, height, layers}, and for Phaser perhaps light, as [x, y]. A layer is {stem, scale, blend, sprites},
// and a sprite is {name, x, y, fps}, with the origin at x, y. Each function resolves to seek(seconds).

const script = (src) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror })));

async function pixi(job) {
  await script('/node_modules/pixi.js/dist/pixi.min.js');
  const { Application, Assets, AnimatedSprite, Ticker } = PIXI;
  const app = new Application();
  await app.init({ width: job.width, height: job.height, background: job.background, resolution: devicePixelRatio, autoDensity: true, autoStart: false });
  document.body.append(app.canvas);
  const ticker = new Ticker();
  ticker.minFPS = 0.001;
  for (const layer of job.layers) {
    const textureOptions = layer.blend === 'premultiplied' ? { alphaMode: 'premultiplied-alpha' } : undefined;
    const sheet = await Assets.load({ src: job.base + layer.stem + '.json', data: { textureOptions } });
    for (const { name, x, y } of layer.sprites) {
      const { fps, loop } = sheet.data.meta.playback[name];
      const sprite = AnimatedSprite.fromFrames(sheet.data.animations[name]);
      Object.assign(sprite, { x, y, loop, animationSpeed: fps / 60, autoUpdate: false });
      if (sheet.data.meta.blend === 'add') sprite.blendMode = 'add';
      app.stage.addChild(sprite).play();
      ticker.add(sprite.update, sprite);
    }
  }
  ticker.lastTime = 0;
  return (seconds) => {
    ticker.update(1000 * seconds);
    app.render();
  };
}

async function phaser(job, module, preload, create = () => {}) {
  await script(`/node_modules/${module}/dist/phaser.min.js`);
  const scene = await new Promise((ready) => new Phaser.Game({
    type: Phaser.WEBGL, width: job.width, height: job.height, backgroundColor: job.background, banner: false, audio: { noAudio: true },
    scene: {
      preload() { job.layers.forEach((layer) => preload(this.load.setPath(job.base), layer)); },
      create() { ready(this); },
    },
  }));
  scene.game.loop.sleep();
  if (job.light) scene.lights.enable().setAmbientColor(0).addLight(...job.light, 400);
  const sprites = job.layers.flatMap((layer) => {
    create(scene, layer);
    return layer.sprites.map(({ name, x, y, pivot, loop }) => {
      const sprite = scene.add.sprite(x, y, layer.stem);
      if (layer.blend === 'add') sprite.setBlendMode(Phaser.BlendModes.ADD);
      if (job.light) sprite.setLighting ? sprite.setLighting(true) : sprite.setPipeline('Light2D');
      // Only Aseprite's format leaves the origin and the repeat to the game.
      return job.format === 'aseprite' ? sprite.setOrigin(...pivot).play({ key: name, repeat: loop ? -1 : 0 }) : sprite.play(name);
    });
  });
  let now = 0;
  return (seconds) => {
    // Phaser's scenes take time from the wall clock, so the sprites are stepped directly.
    for (; now < 1000 * seconds; now++) sprites.forEach((sprite) => sprite.preUpdate(now, 1));
    scene.game.step(now, 0);
  };
}

const phaserFormats = {
  phaser: (job, module) => phaser(job, module, (load, { stem }) => {
    load.multiatlas(stem, stem + '.phaser.json');
    load.animation(stem + '-animations', stem + '.anims.json');
  }),
  json: (job, module) => phaser(job, module, (load, { stem }) => {
    load.atlas(stem, stem + '.png', stem + '.json');
  }, (scene, { stem }) => {
    const { animations, meta } = scene.textures.get(stem).customData;
    for (const [key, { fps, loop }] of Object.entries(meta.playback)) {
      scene.anims.create({ key, frames: animations[key].map((frame) => ({ key: stem, frame })), frameRate: fps, repeat: loop ? -1 : 0 });
    }
  }),
  aseprite: (job, module) => phaser(job, module, (load, { stem }) => {
    load.aseprite(stem, stem + '.png', stem + '.aseprite.json');
  }, (scene, { stem }) => scene.anims.createFromAseprite(stem)),
};

async function kaplayGame(job) {
  const { default: kaplay } = await import('/node_modules/kaplay/dist/kaplay.mjs');
  let frame, now = 0;
  const requestFrame = window.requestAnimationFrame;
  const tick = (milliseconds) => {
    window.requestAnimationFrame = (next) => { frame = next; };
    frame(milliseconds);
    window.requestAnimationFrame = requestFrame;
  };
  let k;
  frame = () => { k = kaplay({ width: job.width, height: job.height, background: job.background, global: false, loadingScreen: false }); };
  tick(0);
  const [{ stem, sprites }] = job.layers;
  await new Promise((loaded, failed) => k.loadAseprite(stem, job.base + stem + '.png', job.base + stem + '.aseprite.json').onLoad(loaded).onError(failed));
  tick(0);
  for (const { name, x, y, pivot, loop, fps } of sprites) {
    const sprite = k.add([k.sprite(stem), k.pos()]);
    sprite.moveTo(Math.round(x - pivot[0] * sprite.width), Math.round(y - pivot[1] * sprite.height));
    sprite.play(name, { speed: fps, loop });
  }
  return (seconds) => {
    while (now < 1000 * seconds) tick(now += 5);
  };
}

async function excalibur(job) {
  await script('/node_modules/excalibur/build/dist/excalibur.min.js');
  await script('/node_modules/@excaliburjs/plugin-aseprite/build/umd/excalibur-aseprite.min.js');
  const game = new ex.Engine({
    width: job.width, height: job.height, backgroundColor: ex.Color.fromHex(job.background), antialiasing: false, suppressPlayButton: true,
  });
  const [{ stem, sprites }] = job.layers;
  const sheet = new ex.Plugin.Aseprite.AsepriteResource(job.base + stem + '.aseprite.json');
  await Promise.all([sheet.load(), game.start()]);
  const clock = game.debug.useTestClock();
  for (const { name, x, y, pivot, loop } of sprites) {
    const actor = new ex.Actor({ x, y, anchor: ex.vec(...pivot) });
    const animation = sheet.getAnimation(name);
    animation.strategy = loop ? ex.AnimationStrategy.Loop : ex.AnimationStrategy.Freeze;
    actor.graphics.use(animation);
    game.add(actor);
  }
  let now = 0;
  return (seconds) => {
    for (; now < 1000 * seconds - 1; now += 10) clock.step(10);
  };
}

/**
 * Fills a canvas by a fragment shader.
 * @param {{source: string, side: number, textures: Record<string, string>, uniforms: Record<string, number[]>}} job
 */
async function shade({ source, side, textures, uniforms }) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  document.body.replaceChildren(canvas);
  const gl = canvas.getContext('webgl2', { alpha: false, preserveDrawingBuffer: true }), program = gl.createProgram();
  const corners = `#version 300 es
    out vec2 uv;
    void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0); }`;
  for (const [kind, text] of [[gl.VERTEX_SHADER, corners], [gl.FRAGMENT_SHADER, source]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const [unit, [name, src]] of Object.entries(textures).entries()) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, name === 'color');
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  for (const [name, value] of Object.entries(uniforms)) {
    gl[`uniform${value.length}${name === 'grid' ? 'i' : 'f'}v`](gl.getUniformLocation(program, name), value);
  }
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  return true;
}

async function css(job) {
  document.body.style.background = job.background;
  for (const layer of job.layers) {
    await new Promise((onload, onerror) => document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href: job.base + layer.stem + '.css', onload, onerror })));
    for (const { name, x, y } of layer.sprites) {
      const box = document.body.appendChild(document.createElement('div'));
      box.className = 'fx-' + name.replaceAll(' ', '-');
      const { transformOrigin, backgroundImage } = getComputedStyle(box);
      const [left, top] = transformOrigin.split(' ').map(parseFloat);
      Object.assign(box.style, { position: 'absolute', left: x - left + 'px', top: y - top + 'px' });
      await Promise.all([...backgroundImage.matchAll(/url\("(.*?)"\)/g)].map(([, src]) => Object.assign(new Image(), { src }).decode()));
    }
  }
  const animations = document.getAnimations();
  return (seconds) => animations.forEach((animation) => {
    animation.pause();
    animation.currentTime = 1000 * seconds;
  });
}

async function start(engine, job) {
  window.seek = await ({ pixi, css, excalibur, kaplay: kaplayGame }[engine] ?? phaserFormats[job.format])(job, engine);
  return true;
}
