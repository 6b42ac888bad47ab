// Loads the frames of a comparison, from a script that illustrate.go writes, and plays them.

/**
 * A frame's pictures are PNG files in base64. Times are in seconds.
 * @typedef {{step: number, pixels: number, levels: number, box: number[], before: ?string, after: ?string, heat: ?string}} Frame
 * @typedef {{width: number, height: number, length: number, times: number[], distances: number[], worst: number, shared: number}} Timeline
 */

/** @type {?(Timeline & {frames: Frame[], hasBefore: boolean, hasAfter: boolean, isPair: boolean})} of the chosen entry */
let reel = null;
/** @type {?{name: string, script: string, step?: number}} the view that is loading, and the step to open on */
let wanted = null;
let shown = 0; // an index into reel.frames
let pictures = null; // decoded, of the frame on the canvases
let playing = null; // its origin is when time 0 was, in milliseconds

/** Shows one of the chosen entry's views, at a step or else at its worst. */
function openView(name, step) {
  const files = viewsOf(chosen)[name]?.files;
  closeView();
  if (!files) return;
  wanted = { name, script: files.frames, step };
  $("framing").hidden = !chosen.aligned;
  pressOne($("framing"), name);
  $("gif").href = files.gif;
  $("png").href = files.png;
  const script = Object.assign(element("script"), { src: files.frames });
  script.onload = () => script.remove();
  script.onerror = () => showError(`${files.frames} is missing. This page needs the folder “changes” beside it: unpack the whole report.`);
  document.body.append(script);
}

function closeView() {
  setPlaying(false);
  reel = pictures = probed = wanted = null;
  $("viewer").hidden = true;
  delete $("viewer").dataset.step;
}

// An entry's script calls this.
function framesLoaded(script, frames, timeline) {
  if (script !== wanted?.script) return;
  frames.sort((a, b) => a.step - b.step);
  reel = { ...timeline, frames, hasBefore: Boolean(frames[0].before), hasAfter: Boolean(frames[0].after) };
  reel.isPair = reel.hasBefore && reel.hasAfter;
  for (const canvas of $("stage").querySelectorAll("canvas")) Object.assign(canvas, { width: reel.width, height: reel.height });
  $("stage").style.setProperty("--aspect", reel.width / reel.height);
  $("scrubber").max = reel.length;
  $("transport").hidden = reel.times.length < 2;
  $("png").textContent = reel.isPair ? "Worst frame" : "Still";
  $("viewer").hidden = false;
  show(frames.findLastIndex(frame => frame.step <= (wanted.step ?? reel.worst)));
  arrange();
  panTo(...middleOfDifference());
}

const showWorst = () => seek(reel.frames.findIndex(frame => frame.step === reel.worst));

async function decode(base64) {
  if (!base64) return null;
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
  await image.decode();
  return image;
}

// show waits for all three pictures, so that the panes are always in step.
async function show(index) {
  const owner = reel, frame = reel.frames[shown = clamp(index, 0, reel.frames.length - 1)];
  $("scrubber").value = reel.times[frame.step];
  drawPlot();
  const ticket = owner.asked = (owner.asked ?? 0) + 1;
  const [before, after, heat] = await (frame.decoded ??= Promise.all([frame.before, frame.after, frame.heat].map(decode)));
  if (reel !== owner || ticket < pictures?.ticket) return;
  pictures = { before, after, heat, frame, ticket };
  paint();
}

const frameAt = time => reel.frames.findLastIndex(frame => reel.times[frame.step] <= time + 1e-6);

function seek(index) {
  setPlaying(false);
  show(index);
  rememberPlace();
}

function setPlaying(on) {
  const clock = playing = on && reel.times.length > 1 ? { origin: performance.now() - 1000 * reel.times[reel.frames[shown].step] } : null;
  $("play").textContent = playing ? "Pause" : "Play";
  const tick = () => {
    if (!clock || playing !== clock) return;
    const index = frameAt((performance.now() - clock.origin) / 1000 % reel.length);
    if (index !== shown) show(index);
    requestAnimationFrame(tick);
  };
  tick();
}

function togglePlaying() {
  if (playing) seek(shown);
  else setPlaying(true);
}
