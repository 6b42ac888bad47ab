// A curve whose stops are dragged.
import { clamp, element } from "../dom.js";
import { addHandles, easeAt, hasPlaces, stopsAt } from "./stops.js";
import * as store from "./store.js";
import { rounded } from "./value.js";

// These only sketch the curve. The picture is the renderer's.
const eases = {
  linear: (t) => t, in: (t) => t * t, out: (t) => t * (2 - t), in_out: (t) => t * t * (3 - 2 * t), step: (t) => Math.floor(t),
  back: (t) => 1 + (t - 1) ** 2 * (2.70158 * (t - 1) + 1.70158),
};

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {Path} path @param {Key} key */
export function curve(path, key) {
  const { min = 0, max = Infinity } = key.form;
  const plot = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true });
  const [fill, line] = ["fill", "line"].map((name) => plot.appendChild(svg("path", { class: name })));
  const caption = element("small");
  const area = element("div", { className: "area" }, plot, caption);
  let low, high, span; // they hold still during a drag

  const points = () => stopsAt(path).map(({ at, value }) => [at, Number(store.resolve(value).text)]);
  const written = (number) => rounded(clamp(number, min, max), high - low > 20 ? 1 : 2);
  const depth = (number) => clamp((high - number) / (high - low), 0, 1);
  function heightAt(at) {
    const all = points(), next = all.findIndex(([place]) => place > at);
    if (next <= 0) return all.at(next)[1];
    const [[from, a], [to, b]] = all.slice(next - 1);
    return a + (b - a) * (eases[easeAt(path)] ?? eases.linear)((at - from) / (to - from));
  }
  const placeHandles = addHandles(area, path, key.name, {
    span: () => span,
    lift: (text, up) => written(Number(text) + up * (high - low)),
    valueAt: (at, up) => written(up === undefined ? heightAt(at) : low + up * (high - low)),
    dress: (handle, text) => (handle.style.top = `${100 * depth(Number(text))}%`),
  });

  function rescale() {
    const heights = points().map(([, height]) => height), inSeconds = /seconds/.test(key.label);
    low = Math.min(0, 1.25 * Math.min(...heights));
    high = Math.min(max, Math.max(1.5, Math.ceil(2.5 * Math.max(...heights)) / 2));
    // A list over seconds is spread over a time that is not known here, so its stops only go up and down.
    span = !inSeconds ? 1 : hasPlaces(path) ? Number((1.25 * points().at(-1)[0]).toPrecision(2)) || 1 : 0;
    caption.textContent = `${rounded(low)} to ${high}${inSeconds && span ? `, over ${span} s` : ""}`;
  }
  const whole = element("div", { className: "curve" }, area);
  whole.sync = (isLive) => {
    if (!isLive) rescale();
    const shares = [...Array(97).keys()].map((i) => i / 96).concat(points().map(([at]) => at / (span || 1))).sort((a, b) => a - b);
    const outline = shares.map((share) => `${share.toFixed(4)} ${depth(heightAt(share * (span || 1))).toFixed(4)}`).join("L");
    line.setAttribute("d", `M${outline}`);
    fill.setAttribute("d", `M0 ${depth(0)}L${outline}L1 ${depth(0)}z`);
    placeHandles();
  };
  return whole;
}
