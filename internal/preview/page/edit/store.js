// The keys that are being edited, with undo and redo.
import { tune } from "../tuning.js";
import { child, put, take } from "./value.js";

const mostSteps = 500;
const listeners = [];
/** @type {Draft} */
let draft;
let settled; // the keys as JSON, when the last gesture ended
let past = [];
let future = [];

/** The listener is told whether a gesture is still going on. */
export const onChange = (listener) => listeners.push(listener);
export const current = () => draft;
export const snapshot = () => settled;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @param {Draft} next */
export function open(next) {
  draft = next;
  past = [];
  future = [];
  restore(JSON.stringify(next.keys));
}

// An alias and its anchor become one object, so that a change to either is a change to both, as it is in the file.
function restore(json) {
  const known = new Map();
  const share = (_, value) => {
    if (!value?.at) return value;
    const identity = JSON.stringify(value);
    return known.get(identity) ?? known.set(identity, value).get(identity);
  };
  draft.keys = JSON.parse(json, share);
  settled = JSON.stringify(draft.keys);
  tune({ draft });
  announce(false);
}

const announce = (isLive) => listeners.forEach((listener) => listener(isLive));

/** Makes a change that shows at once, and joins the next commit's step of undo. */
export function change(edit) {
  edit();
  tune({ draft });
  announce(true);
}

export function commit() {
  const now = JSON.stringify(draft.keys);
  if (now !== settled) {
    past = [...past.slice(1 - mostSteps), settled];
    future = [];
    settled = now;
  }
  announce(false);
}

/** Makes a change that is one whole step. Unlike a gesture's, it may take away values that have controls. */
export function apply(edit) {
  edit();
  tune({ draft });
  commit();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (from.length === 0) return;
  to.push(settled);
  restore(from.pop());
}

/** @returns {Value | undefined} */
export const get = (path) => path.reduce(child, draft?.keys);

/**
 * Returns what the file would inherit at a path. Emitters are inherited by name.
 * @param {Path} path
 */
export function inherited(path) {
  return path.reduce((value, key, depth) => {
    const name = typeof key === "number" && child(get(path.slice(0, depth + 1)), "name")?.text;
    return name ? value?.items.find((item) => child(item, "name")?.text === name) : child(value, key);
  }, draft.inherited ?? undefined);
}

/**
 * Returns the value that a $name stands for, or any other itself. Dragging changes that, so the $name stays.
 * @param {Value} value
 */
export function resolve(value) {
  for (let hops = 0; hops < 32 && value?.text.startsWith("$"); hops++) value = get(["params", value.text.slice(1)]) ?? { ...value, text: "" };
  return value;
}

/**
 * Changes a value where it stands, so that its aliases follow.
 * @param {Path} path @param {Value} value
 */
export function set(path, value) {
  const old = get(path), { kind, text, keys, items } = value;
  if (old) Object.assign(old, { kind, text, keys, items });
  else put(get(path.slice(0, -1)), path.at(-1), { kind, text, keys, items });
}

export const remove = (path) => take(get(path.slice(0, -1)), path.at(-1));
