// The flags that shape what is baked: the size and the frames, and a sheet's grid, passes, variants and format.
import { byId, element, fill } from "./dom.js";
import { onTune, tune, tuning } from "./tuning.js";

const fields = [...document.querySelectorAll("[data-flag]")];

/** @param {Controls} controls */
export function show(controls) {
  const list = byId("flag-format");
  if (list.length === 0) list.append(...controls.formats.map((name) => element("option", { value: name === "json" ? "" : name }, name)));
  update();
}

function update() {
  for (const field of fields) {
    const value = tuning.flags[field.dataset.flag] ?? "";
    fill(field, value);
    field.parentNode.classList.toggle("tuned", value !== "");
  }
}

for (const field of fields) field.onchange = () => tune({ flags: { ...tuning.flags, [field.dataset.flag]: field.value.trim() } });
onTune(update);
