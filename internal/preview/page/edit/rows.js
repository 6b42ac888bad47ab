// Chooses a control for each key, from the reader's tables and the value that it has. No key is known here by name.
import { element } from "../dom.js";
import { isColor } from "./color.js";
import { curve } from "./curve.js";
import { defaultOf, isCurve, isGradient, isTexture, keysFor, startOf, startOfForm, startOfMap, unlisted, withoutMarkup } from "./form.js";
import { gradient } from "./gradient.js";
import { openMenu } from "./menu.js";
import { canDrag, easeAt, setEase } from "./stops.js";
import * as store from "./store.js";
import { textureButton } from "./textures.js";
import { copy, isNumber, list, LIST, MAP, numbersOf, print, put, scalar, SCALAR } from "./value.js";
import { checkbox, chooser, colorPickers, slider, textField } from "./widgets.js";

/**
 * A plan says which controls a key gets. Plans are compared, so that controls are only made again when they must differ.
 * @typedef {{path: Path, key: Key, control: string, count?: number, isShared?: boolean, rows: Plan[]}} Plan
 */

const typed = new Set(); // the paths that the user would rather edit as text

/** @param {Path} path @param {Key} key @returns {Plan} */
export function planOf(path, key, shared, leaveOut = []) {
  const value = store.get(path), control = controlFor(path, key);
  const plan = { path, key, control, isShared: shared.has(value), rows: [] };
  const inner = (step, innerKey) => planOf([...path, step], innerKey, plan.isShared ? new Set() : shared);
  if (control === "map") {
    const known = keysFor(key.form, value);
    const keyFor = (name) => known.find((k) => k.name === name) ?? unlisted(name, key.form.open);
    plan.rows = value.keys.filter((name) => !leaveOut.includes(name)).map((name) => inner(name, keyFor(name)));
  } else if (control === "list" || control === "vector") {
    const nameOf = (i) => (/vector|\[x, y\]/.test(key.label) && control === "vector" ? "xyz"[i] : undefined) ?? String(i + 1);
    plan.rows = value.items.map((_, i) => inner(i, unlisted(nameOf(i), key.form.item, /colours/.test(key.label) ? "colour" : "")));
  }
  plan.count = control === "slider" || control === "color" ? store.resolve(value).text.split("..").length : 0;
  return plan;
}

function controlFor(path, key) {
  const { form } = key, value = store.get(path), meant = store.resolve(value);
  const holdsMaps = value.kind === LIST && form.item?.maps && value.items.some((item) => item.kind === MAP);
  const mayBeColor = /colour/.test(key.label) || Object.keys(form).length === 0 || form.isText;
  if (typed.has(path.join())) return "text";
  if (isGradient(key) || isCurve(key)) {
    return canDrag(path, isCurve(key) ? isNumber : isColor) ? (isCurve(key) ? "curve" : "gradient") : "text";
  }
  if (value.kind === MAP) return form.open || keysFor(form, value).some(({ name }) => (value.keys[0] ?? name) === name) ? "map" : "text";
  if (holdsMaps) return "list";
  if (isTexture(key)) return "texture";
  if (value.kind === LIST) return value.items.length <= 4 && value.items.every((item) => item.kind === SCALAR) ? "vector" : "text";
  if (form.isSwitch && /^(true|false|yes|no|on|off)$/i.test(value.text)) return "switch";
  if (form.words?.length > 1 && form.min === undefined && !form.isText && form.words.includes(value.text.toLowerCase())) return "words";
  if (numbersOf(meant).length > 0) return "slider";
  return mayBeColor && key.label !== "text" && meant.text.split("..").every(isColor) ? "color" : "text";
}

/** @param {Plan} plan */
export function build(plan, redraw) {
  const { path, key, control } = plan;
  const field = () => textField(path, () => unset(plan));
  const beside = {
    map: () => [], list: () => [], switch: () => [checkbox(path)], words: () => [chooser(path, key.form.words)],
    slider: () => [slider(path, key), field()], color: () => [...colorPickers(path, key), field()],
    texture: () => [textureButton(path, key), field()],
  }[control]?.() ?? [field()];
  const id = `key-${path.join(".")}`;
  if (beside.length > 0) beside.at(-1).id = id;
  const label = element("label", { htmlFor: id, title: withoutMarkup(key.meaning) || key.name }, key.name);
  const title = "An anchor shares this, so a change shows wherever it is used";
  const badge = plan.isShared ? element("small", { className: "shared", title }, "shared") : "";
  const more = element("button", { className: "quiet more", ariaLabel: `More for ${key.name}`, ariaHasPopup: "menu" }, "⋯");
  more.onclick = () => openMenu(more, actions(plan, redraw));
  const below = { curve, gradient }[control]?.(path, key) ?? "";
  const whole = element("div", { className: `key is-${control}` }, element("div", { className: "row" }, label, badge, ...beside, more), below);
  whole.dataset.path = path.join(".");
  if (plan.rows.length > 0 || control === "map") whole.append(buildRows(plan, redraw));
  return whole;
}

/**
 * Builds what is inside a map or a list, and the way to add to it.
 * @param {Plan} plan
 */
export function buildRows(plan, redraw, leaveOut = []) {
  const rows = element("div", { className: "rows" }, ...plan.rows.map((row) => build(row, redraw)));
  if (plan.control === "map") rows.append(plan.key.form.open ? nameField(plan) : addButton(plan, leaveOut));
  return rows;
}

// What has just been added is the next thing to edit.
function add(path, value) {
  store.apply(() => store.set(path, value));
  document.getElementById(`key-${path.join(".")}`)?.focus();
}

function addButton({ path, key }, leaveOut) {
  const value = store.get(path);
  const missing = keysFor(key.form, value).filter(({ name }) => !value.keys.includes(name) && !leaveOut.includes(name));
  const button = element("button", { className: "quiet add", hidden: missing.length === 0, ariaHasPopup: "menu" }, `+ Add to ${key.name}`);
  const choiceOf = (k) => ({ label: k.name, hint: withoutMarkup(k.meaning), run: () => add([...path, k.name], startOf(k)) });
  button.onclick = () => openMenu(button, missing.map(choiceOf));
  return button;
}

function nameField({ path, key }) {
  const field = element("input", { className: "add", placeholder: `+ Name one to add to ${key.name}`, spellcheck: false, autocomplete: "off" });
  field.onchange = () => {
    const inner = [...path, field.value.trim()], { open } = key.form;
    if (inner.at(-1) && !store.get(inner)) add(inner, open.maps ? startOfForm(open) : scalar(1));
  };
  return field;
}

/** An inherited key cannot be taken away, so it gets its default where it has one. */
function unset({ path, key }) {
  const usual = store.inherited(path) && defaultOf(key);
  if (usual && print(usual) !== print(store.get(path))) store.set(path, usual);
  else store.remove(path);
}

function actions(plan, redraw) {
  const { path, key, control } = plan, { form } = key, value = store.get(path), inherited = store.inherited(path);
  const choices = [];
  const offer = (label, edit) => choices.push({ label, run: () => store.apply(edit) });
  if (control === "curve" || control === "gradient") {
    const eases = form.maps[0].find(({ name }) => name === "ease").form.words;
    for (const ease of eases.filter((word) => word !== easeAt(path))) offer(`Ease: ${ease}`, () => setEase(path, ease));
  } else if (value.kind !== MAP && control !== "list") {
    const sample = (keys) => keys.slice(0, 3).map(({ name }) => name).join(", ");
    for (const keys of form.maps ?? []) offer(`Use ${sample(keys)}…`, () => store.set(path, widened(value, keys)));
  }
  if (plan.count === 1 && /range/.test(key.label)) offer("Make it a range", () => store.set(path, scalar(`${value.text}..${value.text}`)));
  const hasRoom = value.kind === LIST && value.items.length < form.maxItems;
  if (hasRoom && plan.rows.length > 0) offer("Add an item", () => value.items.push(copy(value.items.at(-1))));
  if (value.kind === MAP && form.item?.maps) offer("Add another", () => store.set(path, list([copy(value), copy(value)])));
  if (plan.isShared) offer("Stop sharing", () => put(store.get(path.slice(0, -1)), path.at(-1), copy(value)));
  if (inherited && print(inherited) !== print(value)) offer("Back to the inherited value", () => store.set(path, copy(inherited)));
  const toggle = () => redraw(typed.delete(path.join()) || typed.add(path.join()));
  if (control !== "text") choices.push({ label: "Edit as text", run: toggle });
  else if (typed.has(path.join())) choices.push({ label: "Show its controls", run: toggle });
  offer("Remove", () => unset(plan));
  return choices;
}

/** Returns a map in place of a plain value, which goes under its first key if that can hold it. */
function widened(value, keys) {
  const made = startOfMap(keys), [{ name, form }] = keys;
  const fits = value.kind === LIST ? form.item : isNumber(value.text) ? form.min !== undefined : form.isText;
  if (name === "pick") put(made, name, list([copy(value), copy(value)]));
  else if (fits) put(made, name, copy(value));
  return made;
}
