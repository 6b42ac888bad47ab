// Keeps one effect on screen: asks for its clip, and again whenever a control or a file changes.
import * as bake from "./bake.js";
import { byId } from "./dom.js";
import * as messages from "./messages.js";
import * as panel from "./panel.js";
import * as player from "./player.js";
import { clipMessages, Refusal } from "./server.js";
import * as stage from "./stage.js";
import { onTune, resetTuning, tuning } from "./tuning.js";

const retryDelay = 1000; // ms
// While a slider is dragged, a request gets this many ms to show a frame before a newer one replaces it.
const patience = 250;

let id; // of the effect that is open
let request = new AbortController();
let timer;
let unanswered = 0; // when the request started, until it has something to show
let outdated = false; // the tuning has changed since then

export function open(entry, listing) {
  if (entry.id !== id) {
    id = entry.id;
    resetTuning();
    panel.clear();
    player.clear();
    stage.clear();
    bake.start(id);
    messages.showError("");
    messages.showNotes([]);
    byId("back").hidden = !listing.gallery;
    byId("back").textContent = listing.title;
    showName({ name: entry.label, description: entry.description });
  }
  // A browser allows few connections to one server, so a hidden tab keeps none.
  if (document.hidden) stop();
  else load();
}

// close returns the id of the effect that was open, if one was.
export function close() {
  const last = id;
  id = undefined;
  stop();
  player.clear();
  return last;
}

function stop() {
  request.abort();
  clearTimeout(timer);
}

function showName({ name, description }) {
  document.title = `${name} · fxbake`;
  byId("name").textContent = name;
  byId("description").textContent = byId("description").title = description;
}

function fail(state, text) {
  messages.showStatus(state);
  messages.showError(text);
  bake.markStale();
}

function answered() {
  unanswered = 0;
  if (outdated) load();
}

export async function load() {
  stop();
  const { signal } = (request = new AbortController());
  unanswered = performance.now();
  outdated = false;
  if (byId("status").dataset.state !== "offline") messages.showStatus("rendering");
  let clip; // until its first frame, the last good picture stays
  try {
    for await (const message of clipMessages(id, { ...tuning, first: player.position() }, signal)) {
      switch (message.kind) {
        case "controls":
          showName(message.controls);
          panel.show(message.controls);
          stage.offerOwnBackdrop(message.controls.hasBackground);
          break;
        case "clip":
          clip = message.clip;
          break;
        case "frame":
          if (clip) begin(clip, message.index);
          player.add(message);
          if (clip) answered();
          clip = undefined;
          break;
        case "done":
          messages.showStatus("live");
          messages.showNotes(message.notes ?? []);
          break;
        case "error":
          fail("error", message.error);
          answered();
          break;
        case "changed":
          load();
          return;
      }
    }
  } catch (error) {
    if (signal.aborted) return;
    fail("offline", error instanceof Refusal ? error.message : "fxbake preview has stopped. The page will go on when it runs at this address again.");
    timer = setTimeout(load, retryDelay);
  }
}

function begin(clip, first) {
  stage.begin(clip);
  player.begin(clip, first);
  bake.showCommands(clip.commands);
  messages.showStatus("rendering");
  messages.showError("");
  messages.showNotes(clip.notes);
}

onTune(() => {
  outdated = true;
  clearTimeout(timer);
  timer = setTimeout(load, unanswered && unanswered + patience - performance.now());
});
