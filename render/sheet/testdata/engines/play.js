// Each engine loads a sheet as docs/engines shows, and plays it on a clock that the test turns.
// A job is {base, background, width, height, layers}. A layer is {stem, scale, blend, sprites},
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
  const sprites = job.layers.flatMap((layer) => {
    create(scene, layer);
    return layer.sprites.map(({ name, x, y, pivot, loop }) => {
      const sprite = scene.add.sprite(x, y, layer.stem);
      if (layer.blend === 'add') sprite.setBlendMode(Phaser.BlendModes.ADD);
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
  window.seek = await ({ pixi, css }[engine] ?? phaserFormats[job.format])(job, engine);
  return true;
}
