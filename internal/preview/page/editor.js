// Keeps one effect on screen: asks for its clip, and again whenever a control or a file changes.
import * as bake from "./bake.js";
import { byId, showPath } from "./dom.js";
import * as messages from "./messages.js";
import * as output from "./output.js";
import * as panel from "./panel.js";
import * as passes from "./passes.js";
import * as player from "./player.js";
import { clipMessages, Refusal } from "./server.js";
import * as stage from "./stage.js";
import { followFile, onTune, restoreTuning, tuning } from "./tuning.js";

const retryDelay = 1000; // ms
// While a slider is dragged, a request gets this many ms to show a frame before a newer one replaces it.
const patience = 250;

let id; // of the effect that is open
let request = new AbortController();
let timer;
let unanswered = 0; // when the request started, until it has something to show
let outdated = false; // the tuning has changed since then

const listeners = [];

/** Lets a listener hear each message of every clip, before it is shown. */
export const onMessage = (listener) => listeners.push(listener);

/** @param {Entry} entry @param {Listing} listing */
export function open(entry, listing) {
  if (entry.id !== id) {
    id = entry.id;
    restoreTuning(id);
    passes.showChoice();
    panel.clear();
    player.clear();
    stage.clear();
    bake.start(id);
    messages.clear();
    if (!listing.editing) showPath(byId("path"), /[./]/.test(entry.label) ? entry.label : "");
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
  player.abandon();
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
      for (const listener of listeners) listener(message);
      switch (message.kind) {
        case "controls":
          showName(message.controls);
          followFile(message.controls);
          panel.show(message.controls);
          output.show(message.controls);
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
          player.finish();
          messages.showStatus("live");
          messages.say("clip", message.notes ?? []);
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
    if (error instanceof Refusal) fail("error", error.message);
    else fail("offline", "fxbake has stopped. The page will go on when it runs at this address again.");
    unanswered = 0;
    timer = setTimeout(load, retryDelay);
  }
}

function begin(clip, first) {
  player.begin(clip, first);
  bake.showCommands(clip.commands);
  messages.showStatus("rendering");
  messages.showError("");
  messages.say("clip", clip.notes);
}

onTune(() => {
  if (id === undefined) return;
  outdated = true;
  clearTimeout(timer);
  timer = setTimeout(load, unanswered && unanswered + patience - performance.now());
});
