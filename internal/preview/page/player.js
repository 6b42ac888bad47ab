// Holds the frames of a clip, and plays them.
import { byId, wantsStillness } from "./dom.js";
import * as stage from "./stage.js";
import * as timeline from "./timeline.js";

let clip;
let frames = []; // each with pixels and alive; sparse while they arrive
let index = 0;
let playing = false;
let due = 0; // the time at which the next frame is to show, in ms
let animation;

export const position = () => index;

export function clear() {
  clip = undefined;
  frames = [];
  index = 0;
  timeline.clear();
  play(!wantsStillness);
}

// begin replaces the clip with one whose frames will come from an index on.
export function begin(next, first) {
  clip = next;
  frames = new Array(clip.frames);
  index = playing ? first : Math.min(index, clip.frames - 1);
  due = 0;
  timeline.begin(clip);
  play(playing);
}

export function add(frame) {
  frames[frame.index] = frame;
  timeline.add(frame.index, frame.alive);
  if (frame.index === index) show();
}

function show() {
  timeline.show(index, frames[index]?.alive);
  if (frames[index]) stage.draw(frames[index].pixels);
}

// seek pauses at a frame. Past either end, it goes round.
export function seek(to) {
  if (!clip) return;
  play(false);
  index = ((to % clip.frames) + clip.frames) % clip.frames;
  show();
}

export const step = (count) => seek(index + count);
export const toggle = () => play(!playing);

function play(on) {
  playing = on;
  due = 0;
  byId("play").setAttribute("aria-label", on ? "Pause" : "Play");
  cancelAnimationFrame(animation);
  if (on && clip) animation = requestAnimationFrame(tick);
}

// tick keeps to the clock, skipping frames if the screen is slow, and waiting if the renderer is.
function tick(now) {
  const period = (1000 * clip.stride) / clip.fps;
  const before = index;
  if (now - due > 250) due = now + period;
  for (; due <= now + 1; due += period) {
    const next = (index + 1) % clip.frames;
    if (frames[next]) index = next;
  }
  if (index !== before) show();
  animation = requestAnimationFrame(tick);
}

byId("play").onclick = toggle;
byId("step-back").onclick = () => step(-1);
byId("step-on").onclick = () => step(1);
byId("scrub").onpointerdown = () => play(false);
byId("scrub").oninput = ({ target }) => seek(target.valueAsNumber);
