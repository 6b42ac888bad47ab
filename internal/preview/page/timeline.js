// The plot of live particles over time, with the playhead and its figures.
import { byId } from "./dom.js";

const scrub = byId("scrub");
/** @type {Clip | undefined} */
let clip;
let counts = []; // of each frame; the last clip's stay until they are replaced, so the plot does not flicker
let redraw;

export function clear() {
  counts = [];
  scrub.value = 0;
  for (const id of ["frame-number", "time", "alive"]) byId(id).textContent = "–";
  plot();
}

/** @param {Clip} next */
export function begin(next) {
  clip = next;
  counts = Array.from({ length: clip.frames }, (_, i) => counts[i] ?? 0);
  scrub.max = clip.frames - 1;
}

export function add(index, alive) {
  counts[index] = alive;
  redraw ??= requestAnimationFrame(plot);
}

function plot() {
  redraw = undefined;
  const peak = counts.reduce((most, count) => Math.max(most, count), 0);
  const points = counts.map((count, i) => `${(i / (counts.length - 1 || 1)).toFixed(5)} ${(1 - count / (peak || 1)).toFixed(4)}`).join("L");
  byId("plot-line").setAttribute("d", points && `M${points}`);
  byId("plot-area").setAttribute("d", points && `M0 1L${points}L1 1z`);
  byId("peak").textContent = points && `peak ${peak.toLocaleString("en")} alive`;
}

const share = (index) => `${(100 * index) / (clip.frames - 1 || 1)}%`;

export function movePlayhead(index) {
  scrub.value = index;
  byId("emitter-tracks").style.setProperty("--now", share(index));
}

/** Shades what lies outside the frames that play. */
export function showRange(first, last) {
  byId("timeline").style.setProperty("--from", share(first));
  byId("timeline").style.setProperty("--to", clip.frames > 1 ? share(last) : "100%");
}

// show gives the figures of a frame. Frames count from 0, as the files of a sequence do.
export function show(index, alive) {
  const frame = index * clip.stride;
  const time = `${(frame / clip.fps).toFixed(2)} s`;
  scrub.setAttribute("aria-valuetext", `frame ${frame}, ${time}`);
  byId("frame-number").textContent = frame;
  byId("time").textContent = time;
  byId("alive").textContent = alive?.toLocaleString("en") ?? "–";
}
