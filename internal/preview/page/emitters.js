// Solo and mute for each emitter.
import { byId, element, press, showPath } from "./dom.js";
import { onTune, tune, tuning } from "./tuning.js";

const list = byId("emitters");
let names = [];

export function show(next, soloByFlag) {
  tuning.solo = (tuning.solo ?? soloByFlag).filter((name) => next.includes(name));
  tuning.mute = tuning.mute.filter((name) => next.includes(name));
  if (JSON.stringify(next) !== JSON.stringify(names)) list.replaceChildren(...next.map(makeRow));
  names = next;
  update();
}

export function clear() {
  names = [];
  list.replaceChildren();
}

function makeRow(name, index) {
  const button = (kind, label) => element("button", { ariaLabel: `${label} ${name}`, onclick: () => toggle(kind, index) }, label);
  return element("li", {}, showPath(element("span"), name), button("solo", "Solo"), button("mute", "Mute"));
}

// toggle switches solo or mute for the emitter at an index. Turning one on turns the other off.
export const toggle = (kind, index) => toggleByName(kind, names[index]);

export function toggleByName(kind, name) {
  if (!names.includes(name)) return;
  const without = (group) => group.filter((other) => other !== name);
  const changes = { solo: without(tuning.solo), mute: without(tuning.mute) };
  if (!tuning[kind].includes(name)) changes[kind].push(name);
  tune(changes);
}

export const isHidden = (name) => tuning.mute.includes(name) || (tuning.solo?.length > 0 && !tuning.solo.includes(name));

function update() {
  const solo = tuning.solo ?? [];
  names.forEach((name, i) => {
    const [, soloButton, muteButton] = list.children[i].children;
    press(soloButton, solo.includes(name));
    press(muteButton, tuning.mute.includes(name));
    list.children[i].classList.toggle("unseen", isHidden(name));
  });
  press(byId("close-up"), Boolean(tuning.closeUp));
  byId("close-up").disabled = byId("show-all").hidden = solo.length + tuning.mute.length === 0;
}

byId("show-all").onclick = () => {
  tune({ solo: [], mute: [] });
  list.querySelector("button").focus();
};
export const toggleCloseUp = () => tune({ closeUp: !tuning.closeUp });

byId("close-up").onclick = toggleCloseUp;
onTune(update);
