// Turns the preview into the editor. Only the page of fxbake edit loads this.
import { byId, isTyping } from "../dom.js";
import { onMessage } from "../editor.js";
import { addKeys } from "../keys.js";
import { say } from "../messages.js";
import { readForm } from "../server.js";
import * as emitters from "./emitters.js";
import * as inspector from "./inspector.js";
import * as saving from "./saving.js";
import * as store from "./store.js";
import * as tracks from "./tracks.js";
import { isNumber, scalar } from "./value.js";

const aloneNote = "A file that extends another cannot take away or reorder what it inherits, " +
  "so this one now has a copy of everything. Undo goes back.";

export async function start() {
  try {
    const [form] = await Promise.all([readForm(), saving.start()]);
    document.body.classList.add("editing");
    inspector.start(form);
  } catch (error) {
    say("file", [`This is only a preview: ${error.message}.`]);
  }
}

onMessage((message) => {
  if (message.kind === "changed") saving.refresh();
  if (message.kind === "clip") tracks.setClip(message.clip);
  if (message.kind === "draft") {
    byId("yaml").textContent = message.draft.text;
    saving.hear(message.draft.onDisk);
    say("draft", message.draft.standsAlone ? [aloneNote] : []);
  }
});

// The seed is the file's here, so that what is saved is what is on screen.
function stepSeed({ shiftKey }) {
  const text = store.get(["seed"])?.text ?? "1";
  const next = isNumber(text) && !/\D/.test(text) ? BigInt(text) + (shiftKey ? -1n : 1n) : -1n;
  if (next >= 0n && store.current()) store.apply(() => store.set(["seed"], scalar(next)));
}

const stepEmitter = (by) => () => emitters.choose(Math.max(0, emitters.chosenIndex() + by));

addKeys([
  [["Ctrl", "S"], "Save", {}],
  [["Ctrl", "Z"], "Undo; redo with Shift", {}],
  [["J", "K"], "Next or previous emitter", { j: stepEmitter(1), k: stepEmitter(-1) }],
  [["+", "Del"], "On a stop: add one after it, or remove it. The arrows move it", {}],
], { n: stepSeed });

addEventListener("keydown", (event) => {
  const { target } = event, key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const isHalfTyped = isTyping(event) && target.matches("input") && target.value !== target.defaultValue;
  if (key === "s") {
    if (isHalfTyped) target.blur(); // which commits it
    saving.save();
  } else if ((key === "z" || key === "y") && !isHalfTyped) {
    (key === "y" || event.shiftKey ? store.redo : store.undo)();
  } else {
    return;
  }
  event.preventDefault();
});

byId("undo").onclick = store.undo;
byId("redo").onclick = store.redo;
addEventListener("focus", () => saving.refresh()); // some drives report no changes
