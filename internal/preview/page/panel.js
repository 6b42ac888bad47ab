// The controls beside the picture: the seed and recolor here, and the rest in their own modules.
import { byId, choose, element, fill, onChoice } from "./dom.js";
import * as emitters from "./emitters.js";
import * as params from "./params.js";
import { onTune, tune, tuning } from "./tuning.js";

const seed = byId("seed");
const recolor = byId("recolor");
const hues = ["red", "orange", "limegreen", "cyan", "dodgerblue", "blueviolet", "deeppink"];
let untuned = { seed: "", recolor: "" };

export function clear() {
  untuned = { seed: "", recolor: "" };
  params.show([]);
  emitters.clear();
}

/** @param {Controls} controls */
export function show(controls) {
  untuned = controls;
  params.show(controls.params);
  emitters.show(controls.emitters, controls.solo);
  update();
}

function update() {
  fill(seed, tuning.seed || untuned.seed);
  fill(recolor, tuning.recolor);
  seed.parentNode.classList.toggle("tuned", tuning.seed !== "" && tuning.seed !== untuned.seed);
  recolor.parentNode.classList.toggle("tuned", tuning.recolor !== "");
  recolor.placeholder = untuned.recolor || untuned.ownRecolor || "unchanged";
  params.matchColor(byId("recolor-picker"), tuning.recolor);
  choose(byId("hues"), tuning.recolor);
}

export function stepSeed(count) {
  const current = /^\d+$/.test(tuning.seed) ? tuning.seed : untuned.seed;
  const next = BigInt(current) + BigInt(count);
  if (next >= 0n) tune({ seed: String(next) });
}

byId("hues").append(...["", ...hues].map((value) => {
  const button = element("button", { value, title: value || "unchanged", ariaLabel: value || "unchanged" });
  button.style.background = value;
  return button;
}));
onChoice(byId("hues"), (value) => tune({ recolor: value }));
recolor.onchange = byId("recolor-picker").oninput = ({ target }) => tune({ recolor: target.value.trim() });
seed.onchange = () => tune({ seed: seed.value.trim() });
byId("next-seed").onclick = () => stepSeed(1);
onTune(update);
