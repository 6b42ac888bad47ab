// The status light, and the errors and warnings that show over the picture.
import { byId, element } from "./dom.js";

const statusWords = { rendering: "Rendering", live: "Live", error: "Error", offline: "Offline" };

export function showStatus(state) {
  byId("status").dataset.state = state;
  byId("status").textContent = statusWords[state];
}

export function showNotes(notes) {
  byId("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
}

// A mistake is a message, which may start with a place; and then perhaps its source line, and a line with a ^ under the place.
const mistake = /^(?:(.+?:\d+:\d+): )?(.+)(?:\n {4}(.*)\n {4}( *)\^)?/gm;

export function showError(text) {
  const parts = [];
  for (const [, place, message, source, indent] of text.matchAll(mistake)) {
    parts.push(element("p", {}, place ? element("span", { className: "place" }, place) : "", message));
    if (source) parts.push(sourceLine([...source], indent.length));
  }
  byId("error").replaceChildren(...parts);
  byId("error").hidden = parts.length === 0;
}

function sourceLine(characters, column) {
  const [, word, after] = characters.slice(column).join("").match(/^(.?[^\s,:\]}]*)(.*)$/su);
  return element("pre", {}, characters.slice(0, column).join(""), element("mark", {}, word || " "), after);
}
