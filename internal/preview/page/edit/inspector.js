// The panel's tabs, and the keys of the chosen emitter or of the effect.
import { byId, choose, onChoice } from "../dom.js";
import * as emitters from "./emitters.js";
import { unlisted } from "./form.js";
import { buildRows, planOf } from "./rows.js";
import * as store from "./store.js";
import { MAP } from "./value.js";

const inspector = byId("inspector");
let effectForm;
let tab = "emitter";
let built; // the plan that the controls were made from, as JSON

/** @param {Form} form */
export function start(form) {
  effectForm = form;
  showTab(tab);
}

export function showTab(name) {
  tab = name;
  choose(byId("tabs"), tab);
  byId("panel").dataset.tab = tab;
  show(false);
}

/** Returns the values that the tree holds more than once. */
function sharedValues(value, seen = new Set(), shared = new Set()) {
  if (seen.has(value)) return shared.add(value);
  seen.add(value);
  for (const item of value.items) sharedValues(item, seen, shared);
  return shared;
}

/** Returns the map that the tab shows, and those of its keys that have other controls or none. */
function subject() {
  const emitterForm = effectForm.maps[0].find(({ name }) => name === "emitters").form.item;
  if (tab === "emitter") return { path: ["emitters", emitters.chosenIndex()], key: unlisted("the emitter", emitterForm), leaveOut: ["name"] };
  return { path: [], key: unlisted("the effect", effectForm), leaveOut: ["emitters", "extends", "version"] };
}

function show(isLive) {
  if (!effectForm || !store.current()) return;
  if (!isLive) rebuild();
  for (const part of inspector.querySelectorAll("*")) part.sync?.(isLive);
  const index = emitters.chosenIndex(), parent = store.get(["extends"])?.text;
  byId("emitter-tools").hidden = index < 0;
  byId("no-emitter").hidden = index >= 0;
  byId("emitter-name").value = byId("emitter-name").defaultValue = index < 0 ? "" : emitters.nameAt(index);
  byId("extends").textContent = parent ? `This file extends ${parent}, and holds only what differs.` : "";
}

function rebuild() {
  const { path, key, leaveOut } = subject();
  const plan = store.get(path)?.kind === MAP ? planOf(path, key, sharedValues(store.get([])), leaveOut) : null;
  const outline = JSON.stringify(plan, (name, part) => (name === "key" ? part.name : part));
  if (outline === built) return;
  built = outline;
  const refocus = focusKeeper();
  inspector.replaceChildren(plan ? buildRows(plan, () => show(false), leaveOut) : "");
  refocus();
}

/** Returns a function that gives the focus to what has taken the place of the control that has it now. */
function focusKeeper() {
  const focused = document.activeElement;
  if (!inspector.contains(focused)) return () => {};
  const controlsOf = (part) => [...part.querySelectorAll("button, input, select")];
  const key = focused.closest(".key") ?? inspector, index = controlsOf(key).indexOf(focused), overall = controlsOf(inspector).indexOf(focused);
  return () => {
    const again = [...inspector.querySelectorAll(".key")].find(({ dataset }) => dataset.path === key.dataset.path);
    const all = controlsOf(inspector);
    ((again && controlsOf(again)[index]) ?? all[overall] ?? all.at(-1))?.focus({ preventScroll: true });
  };
}

store.onChange(show);
emitters.onChoose(() => showTab("emitter"));
onChoice(byId("tabs"), showTab);
byId("emitter-name").onchange = ({ target }) => emitters.rename(target.value.trim());
byId("add-emitter").onclick = () => store.current() && emitters.add();
byId("copy-emitter").onclick = emitters.duplicate;
byId("raise-emitter").onclick = () => emitters.move(-1);
byId("lower-emitter").onclick = () => emitters.move(1);
byId("remove-emitter").onclick = emitters.remove;
