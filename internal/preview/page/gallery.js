// The grid of moving thumbnails, and its filter.
import { byId, element, isChord, isTyping, showPath, wantsStillness } from "./dom.js";
import { thumbnailURL } from "./server.js";

const list = byId("cards");
const filter = byId("filter");
let cards = new Map(); // by id and stamp, so that only a changed effect is drawn again

function makeCard(entry) {
  const picture = element("img", { alt: "", loading: "lazy", src: thumbnailURL(entry, wantsStillness) });
  picture.onerror = () => picture.replaceWith(element("span", { className: "broken" }, "Open to see the error"));
  const link = element("a", { className: "card", href: `#${entry.id}`, title: entry.description },
    element("div", { className: "thumbnail" }, picture),
    showPath(element("strong"), entry.label),
    element("small", {}, entry.description));
  return element("li", {}, link);
}

/** @param {Listing} listing */
export function show(listing) {
  const { title, effects, note } = listing;
  document.title = `${title} · fxbake`;
  byId("gallery-title").textContent = title;
  byId("gallery-note").textContent = note ?? "";
  const focused = document.activeElement.hash;
  cards = new Map(effects.map((entry) => [entry.id + entry.stamp, cards.get(entry.id + entry.stamp) ?? makeCard(entry)]));
  list.replaceChildren(...cards.values());
  applyFilter();
  focus(focused?.slice(1));
}

const shownLinks = () => [...list.querySelectorAll("li:not([hidden]) a")];

export function focus(id) {
  shownLinks().find((link) => link.hash === `#${id}`)?.focus();
}

/** A name that is what was typed comes first, then one that starts with it or holds it, and last a match in the description. */
function rankOf(label, words) {
  const name = label.replace(/^.*\/|\.[^./]*$/g, ""), typed = words.join("-");
  return [name === typed, name.startsWith(typed), words.every((word) => label.includes(word)), true].indexOf(true);
}

function applyFilter() {
  const words = filter.value.trim().toLowerCase().split(/\s+/);
  for (const card of list.children) card.hidden = !words.every((word) => card.textContent.toLowerCase().includes(word));
  const ranked = [...cards.values()].map((card) => ({ card, rank: rankOf(card.querySelector("strong").textContent.toLowerCase(), words) }));
  list.append(...ranked.sort((a, b) => a.rank - b.rank).map(({ card }) => card));
  const shown = shownLinks().length;
  byId("gallery-count").textContent = `${shown === cards.size ? "" : `${shown} of `}${cards.size} ${cards.size === 1 ? "effect" : "effects"}`;
  byId("no-cards").hidden = shown > 0;
}

filter.addEventListener("input", applyFilter);
filter.addEventListener("keydown", (event) => {
  if (event.key === "Enter") shownLinks()[0]?.click();
  if (event.key === "ArrowDown") shownLinks()[0]?.focus();
});

addEventListener("keydown", (event) => {
  if (byId("gallery").hidden || isTyping(event) || isChord(event)) return;
  const columns = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (event.key === "/") {
    filter.focus();
    filter.select();
  } else if (step) {
    const links = shownLinks();
    const at = links.indexOf(document.activeElement);
    links[at < 0 ? 0 : at + step]?.focus();
  } else {
    return;
  }
  event.preventDefault();
});
