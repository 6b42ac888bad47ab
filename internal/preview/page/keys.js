// The keys for one effect, and the list that explains them.
import { copy } from "./bake.js";
import { byId, element, isChord, isTyping } from "./dom.js";
import { load } from "./editor.js";
import * as emitters from "./emitters.js";
import { stepSeed } from "./panel.js";
import * as player from "./player.js";
import * as stage from "./stage.js";

const dialog = byId("keys");
const step = (way) => ({ shiftKey }) => player.step(shiftKey ? 10 * way : way);
const mark = (end) => () => player.mark(end);

// Each row is what the list shows, what it means, and an action for each key.
const rows = [
  [["Space"], "Play or pause", { " ": player.toggle }],
  [["←", "→"], "Step a frame; ten with Shift", { arrowleft: step(-1), arrowright: step(1) }],
  [["Home", "End"], "First or last frame", { home: () => player.seek(0), end: () => player.seek(-1) }],
  [["S"], "Slow motion", { s: player.nextSpeed }],
  [["[", "]", "\\"], "Loop from here, to here, or all", { "[": mark("from"), "]": mark("to"), "\\": player.clearRange }],
  [["V"], "Pin this version beside the next", { v: player.togglePin }],
  [["N"], "Next seed; previous with Shift", { n: ({ shiftKey }) => stepSeed(shiftKey ? -1 : 1) }],
  [["1", "…", "9"], "Solo an emitter; mute with Shift", {}],
  [["F"], "Frame what is soloed", { f: emitters.toggleCloseUp }],
  [["B"], "Next background", { b: stage.nextBackdrop }],
  [["O", "P"], "Bounds, pivot", { o: () => stage.toggleOverlay("bounds"), p: () => stage.toggleOverlay("pivot") }],
  [["+", "−", "0"], "Zoom in, out, or to fit", { "+": stage.zoomIn, "=": stage.zoomIn, "-": stage.zoomOut, 0: () => stage.setZoom() }],
  [["C"], "Copy the command", { c: copy }],
  [["R"], "Read the files again", { r: load }],
  [["G"], "Back to the gallery", { g: () => (location.hash = "") }],
  [["Esc"], "Leave a field", {}],
  [["?"], "This list", { "?": () => dialog.showModal() }],
];
const actions = new Map();

/** Lists some rows, and gives their keys their actions. Others may replace the actions of keys that are listed already. */
export function addKeys(more, others = {}) {
  for (const [key, action] of [...more.map(([, , keys]) => keys), others].flatMap(Object.entries)) actions.set(key, action);
  byId("key-list").append(...more.flatMap(([caps, meaning]) => [
    element("dt", {}, ...caps.map((cap) => (cap === "…" ? cap : element("kbd", {}, cap)))),
    element("dd", {}, meaning),
  ]));
}

addKeys(rows);
byId("show-keys").onclick = () => dialog.showModal();

// A control that was reached by Tab keeps its own keys. One that was clicked lets go, so that Space still plays.
function belongsToControl({ target, key }) {
  if (key === " ") return target.matches("button, input[type=color], input[type=checkbox]");
  return target.matches(".row input[type=range]") && /^(Arrow|Home|End)/.test(key);
}

const isCovered = () => document.querySelector("dialog[open], :popover-open");

addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && !isCovered()) target.closest("button:not(.handle), input[type=range], input[type=checkbox]")?.blur();
});

addEventListener("keydown", (event) => {
  if (byId("editor").hidden || isCovered() || isChord(event) || event.defaultPrevented) return;
  if (event.key === "Escape") event.target.blur();
  if (isTyping(event) || belongsToControl(event)) return;
  const action = actions.get(event.key.toLowerCase());
  const digit = /^Digit([1-9])$/.exec(event.code); // by its place, since Shift changes what it types
  if (action) action(event);
  else if (digit) emitters.toggle(event.shiftKey ? "mute" : "solo", digit[1] - 1);
  else return;
  event.preventDefault();
});
