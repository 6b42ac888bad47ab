// The page's scripts are joined into one, in the order of their names, and start() runs last.
// `entries` and `heatStops` come from page.go. Text from them goes in only as text.

const $ = id => document.getElementById(id);

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const percent = (part, whole) => `${100 * part / whole}%`;

function pressOne(group, value) {
  for (const button of group.children) button.setAttribute("aria-pressed", button.value === value);
}

/** The word for an entry. A rename is two entries, of which only the added one is listed. */
const statusOf = entry => entry.renamed_from ? "renamed" : entry.status;

/** The address of an entry, which holds from one report to the next. */
const linkTo = (entry, more = {}) => `#${new URLSearchParams({ name: entry.name, ...more })}`;
