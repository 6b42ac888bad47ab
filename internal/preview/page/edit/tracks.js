// A bar for each emitter, under the timeline: when it emits, and how long its particles linger.
import { byId, clamp, element, press } from "../dom.js";
import { isHidden, toggleByName } from "../emitters.js";
import { onTune, tuning } from "../tuning.js";
import * as emitters from "./emitters.js";
import { drag, nudge } from "./gesture.js";
import * as store from "./store.js";
import { child, LIST, MAP, numbersOf, rounded, scalar } from "./value.js";

const tracks = byId("tracks");
let length = 1; // of the timeline, in the file's seconds
let skipped = 0; // before it starts

/** Returns the largest number that a value can be, or a fallback. */
const most = (value, fallback) => numbersOf(store.resolve(value)).at(-1) ?? fallback;

/** @param {Clip} clip */
export function setClip(clip) {
  const pace = most(store.get(["time_scale"]), 1);
  length = (pace * Math.max(1, (clip.frames - 1) * clip.stride)) / clip.fps;
  skipped = pace * most(store.get(["start"]), 0);
  show();
}

/** @returns {{delay: number, emits: number, lingers: number}} in seconds */
function timesOf(emitter) {
  const burst = child(emitter, "burst"), life = child(emitter, "life");
  const bursts = burst?.kind === LIST ? burst.items : burst?.kind === MAP ? [burst] : [];
  const lastOf = (b) => most(child(b, "at"), 0) + (child(b, "every") ? most(child(b, "every"), 0) * (most(child(b, "times"), 1e9) - 1) : 0);
  const streams = !burst || most(child(emitter, "rate"), child(emitter, "rate") ? 1 : 0) > 0;
  return {
    delay: most(child(emitter, "delay"), 0),
    emits: Math.min(most(child(emitter, "emit_for"), Infinity), streams ? Infinity : Math.max(0, ...bursts.map(lastOf))),
    lingers: life?.text === "forever" ? Infinity : most(life, 1),
  };
}

/** Lets a part of a bar change one of an emitter's times. */
function grip(className, index, key, least, valueNow) {
  const path = ["emitters", index, key];
  const mover = () => {
    const from = valueNow(timesOf(emitters.all()[index]));
    return (seconds) => {
      const value = scalar(rounded(Math.max(least, from + seconds), 2));
      if (store.get(path)) Object.assign(store.resolve(store.get(path)), value);
      else store.set(path, value);
    };
  };
  const button = element("button", { className, title: `Drag to change ${key}` });
  button.onpointerdown = (event) => {
    const move = mover(), perPixel = length / button.parentNode.offsetWidth;
    emitters.choose(index);
    drag(event, (right) => move(right * perPixel));
  };
  button.onkeydown = (event) => nudge(event, (right, up) => mover()((right + up) / 100));
  return button;
}

function makeTrack(index) {
  const switchFor = (kind, label) => element("button", { className: kind, onclick: () => toggleByName(kind, emitters.nameAt(index)) }, label);
  return element("li", {},
    element("button", { className: "quiet name", onclick: () => emitters.choose(index) }),
    element("div", { className: "lane" }, element("i"),
      grip("emission", index, "delay", 0, ({ delay }) => delay),
      grip("end", index, "emit_for", 0.01, ({ delay, emits }) => Math.min(emits, skipped + length - delay))),
    element("div", { className: "buttons" }, switchFor("solo", "Solo"), switchFor("mute", "Mute")));
}

export function show() {
  const all = emitters.all(), started = emitters.mentions().map(({ mention }) => mention.text);
  while (tracks.children.length > all.length) tracks.lastChild.remove();
  all.forEach((emitter, index) => {
    const track = tracks.children[index] ?? tracks.appendChild(makeTrack(index)), part = (name) => track.querySelector(`.${name}`);
    const name = emitters.nameAt(index), { delay, emits, lingers } = timesOf(emitter), solo = tuning.solo ?? [], { mute } = tuning;
    const share = (seconds) => `${100 * clamp((seconds - skipped) / length, 0, 1)}%`;
    const edges = { from: delay, to: delay + emits, gone: delay + emits + lingers };
    for (const [edge, seconds] of Object.entries(edges)) track.style.setProperty(`--${edge}`, share(seconds));
    Object.assign(part("name"), { textContent: name, title: name, ariaPressed: index === emitters.chosenIndex() });
    part("emission").ariaLabel = `${name} starts at ${delay} s`;
    const howLong = emits === Infinity ? "without end" : `for ${rounded(emits)} s`;
    Object.assign(part("end"), { hidden: emits === 0, ariaLabel: `${name} emits ${howLong}` });
    track.classList.toggle("started", started.includes(name));
    track.classList.toggle("unseen", child(emitter, "enabled")?.text === "false" || isHidden(name));
    press(part("solo"), solo.includes(name));
    press(part("mute"), mute.includes(name));
  });
}

emitters.onChoose(show);
onTune(show); // which every change to the store is, too
