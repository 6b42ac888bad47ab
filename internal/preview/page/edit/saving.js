// Reads and saves the file, and notices when another program has changed it.
import { byId, showPath } from "../dom.js";
import { say } from "../messages.js";
import { readDocument, Refusal, saveDocument } from "../server.js";
import { recall, remember, tune } from "../tuning.js";
import * as store from "./store.js";

const dialog = byId("save-dialog");
const storageKey = `draft ${location.search}`;
let file; // its path and version, when it was last read or written here
let saved; // the store's snapshot then
let turn = Promise.resolve();

const isDirty = () => Boolean(file) && store.snapshot() !== saved;

// Reading and writing take turns, or a save could be taken for another program's.
const inTurn = (work) => (turn = turn.then(work));

export async function start() {
  const left = recall(storageKey);
  if (left) {
    ({ file, saved } = left);
    store.open(left.draft);
  }
  await refresh();
}

let lastHeard;

/** Hears the version of the file that the server has just seen. */
export function hear(version) {
  if (version !== lastHeard && version !== file.version) refresh();
  lastHeard = version;
}

/** Takes up the file as it is now, unless that would lose edits. */
export const refresh = (discard = false) => inTurn(async () => {
  try {
    const found = await readDocument();
    const isNewer = found.file.version !== file?.version || found.file.path !== file.path;
    const parents = [found.draft.inherited, store.current()?.inherited];
    const inheritsOther = parents.every(Boolean) && JSON.stringify(parents[0]) !== JSON.stringify(parents[1]);
    const clashes = isNewer && isDirty() && !discard;
    say("file", clashes ? [`${file.path} was changed by another program. Your edits are still here, and Save will ask what to do.`] : []);
    if (!discard && (isDirty() || !(isNewer || inheritsOther))) return;
    file = found.file;
    saved = JSON.stringify(found.draft.keys);
    store.open(found.draft);
  } catch (error) {
    if (error instanceof Refusal) say("file", [`The inspector cannot read the file: ${error.message.split("\n")[0]}`]);
  }
});

export const save = (name) => inTurn(async () => {
  if (!file) return;
  const snapshot = store.snapshot();
  try {
    file = await saveDocument({ draft: store.current(), file, name });
    saved = snapshot;
    if (name) tune({}); // the commands name the new file, and it is the one to watch
    dialog.close();
    say("file", []);
  } catch (error) {
    ask(error instanceof Refusal ? error.message : "fxbake edit has stopped, so nothing was written", error.status === 409);
  }
  show();
});

function ask(problem, isConflict) {
  byId("save-problem").textContent = problem && `${problem}. Your edits are still on this page.`;
  byId("discard").hidden = !isConflict;
  if (dialog.open) return;
  byId("save-name").value = file.path.replace(/.*\//, "").replace(/(\.ya?ml)$/i, "-copy$1");
  dialog.showModal();
  byId("save-name").select();
}

function show() {
  showPath(byId("path"), file.path);
  byId("save").textContent = isDirty() || !file.version ? "Save" : "Saved";
  byId("save").classList.toggle("primary", isDirty());
  byId("undo").disabled = !store.canUndo();
  byId("redo").disabled = !store.canRedo();
  remember(storageKey, isDirty() ? { file, saved, draft: store.current() } : null);
}

store.onChange((isLive) => isLive || show());
byId("save").onclick = () => save();
byId("save-as").onclick = () => file && ask("", false);
byId("save-new").onclick = () => save(byId("save-name").value.trim() || "effect");
byId("save-name").onkeydown = ({ key }) => key === "Enter" && byId("save-new").click();
byId("discard").onclick = () => refresh(true).then(() => dialog.close());
addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
