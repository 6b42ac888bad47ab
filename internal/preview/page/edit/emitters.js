// Adds, copies, reorders, renames and removes emitters, and knows which one is chosen.
import * as store from "./store.js";
import { child, copy, list, LIST, parse, put, scalar, SCALAR, take } from "./value.js";

const starter = "{rate: 20, life: 0.5..1, speed: 40..80, spread: 30, size: 12, blend: additive, " +
  "over_life: {size: [1, 0], color: [white, orange]}}";
const listeners = [];
let chosen = 0;

export const all = () => store.get(["emitters"])?.items ?? [];
export const nameAt = (index) => store.resolve(child(all()[index], "name"))?.text ?? `emitter-${index + 1}`;
export const names = () => all().map((_, index) => nameAt(index));
export const chosenIndex = () => Math.min(chosen, all().length - 1);
export const onChoose = (listener) => listeners.push(listener);

export function choose(index) {
  chosen = index;
  for (const listener of listeners) listener();
}

function freeName(wanted) {
  let name = wanted;
  for (let n = 2; names().includes(name); n++) name = `${wanted.replace(/-\d+$/, "")}-${n}`;
  return name;
}

function insert(index, name, emitter) {
  take(emitter, "name");
  emitter.keys.unshift("name");
  emitter.items.unshift(scalar(freeName(name)));
  store.apply(() => {
    if (store.get(["emitters"])?.kind !== LIST) store.set(["emitters"], list([]));
    all().splice(index, 0, emitter);
  });
  choose(index);
}

export const add = () => insert(all().length, "new", parse(starter));

/** A copy comes straight after its original; but after all that is inherited, as only there can a file add one. */
export function duplicate() {
  const lastInherited = all().findLastIndex((_, index) => store.inherited(["emitters", index]));
  insert(Math.max(chosenIndex(), lastInherited) + 1, nameAt(chosenIndex()), copy(all()[chosenIndex()]));
}

export function move(by) {
  const from = chosenIndex(), to = from + by;
  if (to < 0 || to >= all().length) return;
  store.apply(() => all().splice(to, 0, ...all().splice(from, 1)));
  choose(to);
}

export function rename(wanted) {
  const old = nameAt(chosenIndex());
  if (!wanted || wanted === old) return;
  const name = freeName(wanted);
  store.apply(() => {
    for (const { mention } of mentions()) if (mention.text === old) mention.text = name;
    put(all()[chosenIndex()], "name", scalar(name));
  });
}

export function remove() {
  const index = chosenIndex(), name = nameAt(index);
  store.apply(() => {
    for (const { mention, drop } of mentions().reverse()) if (mention.text === name) drop();
    all().splice(index, 1);
  });
}

/** Lists where the events of emitters name others, each with a function that takes that event away. */
export function mentions() {
  return all().flatMap((emitter) => (emitter.keys ?? []).filter((key) => key.startsWith("on_")).flatMap((key) => {
    const value = child(emitter, key), events = value.kind === LIST ? value.items : [value];
    return events.map((event, i) => ({
      mention: event.kind === SCALAR ? event : (child(event, "emitter") ?? {}),
      drop: () => (events.length > 1 ? take(value, i) : store.set(["emitters", all().indexOf(emitter), key], scalar("none"))),
    }));
  }));
}
