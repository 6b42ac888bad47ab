// Small helpers for the document. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows a path so that a lack of room cuts its folder short, and never its file's name. */
export function showPath(target, path) {
  const cut = path.lastIndexOf("/") + 1;
  target.classList.add("path");
  target.title = path;
  target.replaceChildren(element("span", {}, path.slice(0, cut)), element("span", {}, path.slice(cut)));
  return target;
}

export const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

// choose presses the one button of a group that has a value.
export function choose(group, value) {
  for (const button of group.children) press(button, button.value === value);
}

export function onChoice(group, chosen) {
  group.addEventListener("click", ({ target }) => target.matches("button") && chosen(target.value));
}

// fill sets a field, unless that would disturb someone who is typing in it.
export function fill(field, value) {
  if (document.activeElement !== field) field.value = value;
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Returns the steps right and up that a key stands for, if it is an arrow. */
export const arrowOf = (event) => ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] })[event.key];
export const isTyping = (event) => event.target.matches("input:not([type]), input[type=search], select");
export const isChord = (event) => event.ctrlKey || event.metaKey || event.altKey;
export const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
