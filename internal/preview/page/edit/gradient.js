// A gradient whose stops are dragged, with the colour and the opacity of the chosen one.
import { element } from "../dom.js";
import { channelsOf, hexOf, opaqueHex, withAlphaOf } from "./color.js";
import { addHandles, easeAt, editStops, stopsAt } from "./stops.js";
import * as store from "./store.js";

/** @param {Path} path @param {Key} key */
export function gradient(path, key) {
  const area = element("div", { className: "area" });
  const picker = element("input", { type: "color", ariaLabel: `${key.name}: the colour of the stop`, onchange: store.commit });
  const opacity = element("input", { type: "range", max: 255, ariaLabel: `${key.name}: the opacity of the stop`, onchange: store.commit });
  let chosen = 0;

  const colors = () => stopsAt(path).map(({ at, value }) => ({ at, text: store.resolve(value).text }));
  function colorAt(at) {
    const all = colors(), next = all.findIndex((stop) => stop.at > at);
    if (next <= 0) return all.at(next).text;
    const [from, to] = all.slice(next - 1), share = (at - from.at) / (to.at - from.at);
    return hexOf(channelsOf(from.text).map((channel, i) => channel + share * (channelsOf(to.text)[i] - channel)));
  }
  const placeHandles = addHandles(area, path, key.name, {
    span: () => 1,
    lift: (text) => text,
    valueAt: colorAt,
    dress(handle, text) {
      handle.style.background = opaqueHex(text);
      handle.ariaPressed = Number(handle.value) === chosen;
    },
  });
  const recolor = (next) => store.change(() => editStops(path, (stops) => {
    const value = store.resolve(stops[chosen].value);
    value.text = next(value.text);
  }));
  picker.oninput = () => recolor((old) => withAlphaOf(old, picker.value));
  opacity.oninput = () => recolor((old) => hexOf(channelsOf(old).with(3, opacity.valueAsNumber)));

  const detail = element("div", { className: "row" },
    picker, element("small", {}, "opacity"), element("div", { className: "slider" }, opacity));
  const whole = element("div", { className: "gradient" }, area, detail);
  whole.sync = () => {
    const all = colors(), isStepped = easeAt(path) === "step";
    const stops = all.map(({ at, text }, i) => `${text} ${100 * at}% ${100 * (isStepped ? (all[i + 1]?.at ?? 1) : at)}%`);
    area.style.setProperty("--colors", `linear-gradient(90deg in oklab, ${stops})`);
    chosen = Math.min(chosen, all.length - 1);
    picker.value = opaqueHex(all[chosen].text);
    opacity.value = channelsOf(all[chosen].text)[3];
    placeHandles();
  };
  for (const type of ["focusin", "pointerdown"]) { // Safari gives a button no focus
    area.addEventListener(type, ({ target }) => {
      if (target.matches(".handle")) chosen = Number(target.value);
      whole.sync();
    }, true);
  }
  return whole;
}
