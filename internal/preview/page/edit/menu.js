// One pop-up menu, which a long list makes searchable.
import { byId, element } from "../dom.js";

const menu = byId("menu");
const searchableFrom = 10; // choices

/** @param {{label: string, hint?: string, run: () => void}[]} choices */
export function openMenu(opener, choices) {
  const buttons = choices.map(({ label, hint, run }) => {
    const onclick = () => {
      menu.hidePopover();
      opener.focus();
      run();
    };
    return element("button", { role: "menuitem", value: label, onclick }, label, hint ? element("small", {}, hint) : "");
  });
  menu.replaceChildren(...(choices.length >= searchableFrom ? [searchField(buttons)] : []), ...buttons);
  menu.showPopover();
  const { right, top, bottom } = opener.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight < innerHeight;
  menu.style.left = `${Math.max(8, right - menu.offsetWidth)}px`;
  menu.style.top = `${fitsBelow ? bottom + 2 : Math.max(8, top - menu.offsetHeight - 2)}px`;
  menu.firstChild?.focus();
}

function searchField(buttons) {
  const field = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search the keys", spellcheck: false });
  const word = () => field.value.trim().toLowerCase();
  field.oninput = () => {
    const rank = ({ value }) => (value === word() ? 0 : value.includes(word()) ? 1 : 2);
    for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(word());
    menu.append(...buttons.toSorted((a, b) => rank(a) - rank(b)));
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    menu.querySelector("button:not([hidden])")?.click();
  };
  return field;
}

menu.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const stops = [...menu.querySelectorAll(":scope > :not([hidden])")];
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  event.preventDefault();
});
