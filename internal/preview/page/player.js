// Holds the frames of a clip, and plays them: at some speed, and within a range.
import { byId, wantsStillness } from "./dom.js";
import * as pin from "./pin.js";
import * as stage from "./stage.js";
import * as timeline from "./timeline.js";

const speeds = [1, 0.5, 0.25, 0.1];

/** @type {Clip | undefined} */
let clip;
/** @type {Message[]} sparse while they arrive */
let frames = [];
let whole; // the last clip that came complete, with its frames
let abandoned = false; // the missing frames will not come
let index = 0;
let playing = false;
let due = 0; // the time at which the next frame is to show, in ms
let animation;
let range = {}; // from and to, in seconds, so that it outlasts a change of rate

export const position = () => index;
const secondsAt = (i) => (i * clip.stride) / clip.fps;
const indexAt = (seconds) => Math.min(Math.round((seconds * clip.fps) / clip.stride), clip.frames - 1);
const ends = () => [indexAt(range.from ?? 0), indexAt(range.to ?? Infinity)];

export function clear() {
  clip = whole = undefined;
  frames = [];
  index = 0;
  range = {};
  pin.set(undefined);
  timeline.clear();
  play(!wantsStillness);
}

/**
 * Replaces the clip with one whose frames will come from an index on.
 * A clip with thinned gas plays on, and gives way to them one by one.
 * @param {Clip} next
 */
export function begin(next, first) {
  const alike = ["frames", "width", "height"].every((key) => clip?.[key] === next[key]);
  if (alike && clip.thinGas && !next.thinGas) {
    clip = next;
    return;
  }
  clip = next;
  frames = new Array(clip.frames);
  abandoned = false;
  index = playing ? first : Math.min(index, clip.frames - 1);
  stage.begin(clip);
  timeline.begin(clip);
  showRange();
  play(playing);
}

/** @param {Message} frame */
export function add(frame) {
  frames[frame.index] = frame;
  timeline.add(frame.index, frame.alive);
  if (frame.index === index) show();
}

export function finish() {
  whole = { clip, frames };
}

/** Gives up on the frames that are still to come, and goes back to the last whole clip if there is one. */
export function abandon() {
  abandoned = true;
  if (!whole || whole.clip === clip) return;
  begin(whole.clip, Math.min(index, whole.clip.frames - 1));
  whole.frames.forEach(add);
  finish();
}

// The figures are always those of the picture. Until a frame comes, only the playhead moves to it.
function show() {
  const frame = frames[index];
  timeline.movePlayhead(index);
  byId("picture").classList.toggle("waiting", !frame);
  if (!frame) return;
  timeline.show(index, frame.alive);
  stage.draw(frame.pixels);
  pin.show(secondsAt(index));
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
  const period = (1000 * secondsAt(1)) / byId("speed").value;
  const before = index;
  if (now - due > 250) due = now + period;
  for (; due <= now + 1; due += period) index = following();
  if (index !== before) show();
  animation = requestAnimationFrame(tick);
}

function following() {
  const [first, last] = ends();
  for (let next = index, tries = abandoned ? clip.frames : 1; tries > 0; tries--) {
    next = next < first || next >= last ? first : next + 1;
    if (frames[next]) return next;
  }
  return index;
}

/** Puts an end of the range, "from" or "to", at this frame; or takes it away, if it is here already. */
export function mark(end) {
  if (!clip) return;
  const here = secondsAt(index);
  range[end] = range[end] === here ? undefined : here;
  if (range.from > range.to) range = { [end]: here };
  showRange();
}

export function clearRange() {
  range = {};
  if (clip) showRange();
}

function showRange() {
  byId("range-clear").disabled = range.from === undefined && range.to === undefined;
  timeline.showRange(...ends());
}

export function togglePin() {
  pin.set(pin.isSet() ? undefined : whole);
  if (clip) show();
}

export function nextSpeed() {
  const button = byId("speed");
  button.value = speeds[(speeds.indexOf(Number(button.value)) + 1) % speeds.length];
  button.textContent = `Speed ${button.value}×`;
}

byId("play").onclick = toggle;
byId("step-back").onclick = () => step(-1);
byId("step-on").onclick = () => step(1);
byId("scrub").onpointerdown = () => play(false);
byId("scrub").oninput = ({ target }) => seek(target.valueAsNumber);
byId("range-from").onclick = () => mark("from");
byId("range-to").onclick = () => mark("to");
byId("range-clear").onclick = clearRange;
byId("speed").onclick = nextSpeed;
byId("toggle-pin").onclick = togglePin;
