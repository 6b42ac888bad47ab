// The status light, and the errors that show over the picture, and the notes below it.
import { byId, element } from "./dom.js";

const statusWords = { rendering: "Rendering", live: "Live", error: "Error", offline: "Offline" };

export function showStatus(state) {
  byId("status").dataset.state = state;
  byId("status").textContent = statusWords[state];
}

const notes = new Map(); // by where they come from
const closed = new Set(); // their texts, so that each rendering does not bring them back

export function clear() {
  notes.clear();
  closed.clear();
  say("clip", []);
  showError("");
}

/** Replaces the notes of one source, such as "clip". */
export function say(source, texts) {
  if (source !== "clip") for (const old of notes.get(source) ?? []) if (!texts.includes(old)) closed.delete(old);
  notes.set(source, texts);
  const open = [...new Set([...notes.values()].flat())].filter((text) => !closed.has(text));
  const list = byId("notes");
  if (open.join() === [...list.children].map((item) => item.firstChild.textContent).join()) return;
  list.replaceChildren(...open.map((text) => {
    const item = element("li", {}, element("span", {}, text));
    item.append(closeButton(() => closed.add(text) && item.remove()));
    return item;
  }));
}

const closeButton = (onclick) => element("button", { className: "quiet close", ariaLabel: "Close", onclick }, "×");

// A mistake is a message, which may start with a place; and then perhaps its source line, and a line with a ^ under the place.
const mistake = /^(?:(.+?:\d+:\d+): )?(.+)(?:\n {4}(.*)\n {4}( *)\^)?/gm;

export function showError(text) {
  const parts = [];
  for (const [, place, message, source, indent] of text.matchAll(mistake)) {
    parts.push(element("p", {}, place ? element("span", { className: "place" }, place) : "", message));
    if (source) parts.push(sourceLine([...source], indent.length));
  }
  byId("error").replaceChildren(closeButton(() => showError("")), ...parts);
  byId("error").hidden = parts.length === 0;
}

function sourceLine(characters, column) {
  const [, word, after] = characters.slice(column).join("").match(/^(.?[^\s,:\]}]*)(.*)$/su);
  return element("pre", {}, characters.slice(0, column).join(""), element("mark", {}, word || " "), after);
}
