// A control for each of the effect's parameters.
import { byId, element } from "./dom.js";
import { tune, tuning } from "./tuning.js";

const rows = byId("params");
/** @type {Param[]} */
let params = [];

/**
 * Keeps the controls if nothing changed.
 * @param {Param[]} next
 */
export function show(next) {
  if (JSON.stringify(next) === JSON.stringify(params) && next.length > 0) return;
  params = next;
  build();
}

function build() {
  rows.replaceChildren(...params.map(makeRow));
  byId("no-params").hidden = params.length > 0;
  byId("reset-params").hidden = Object.keys(tuning.params).length === 0;
}

function makeRow(param, index) {
  const { name, value, hex, help } = param;
  const tuned = Object.hasOwn(tuning.params, name);
  const field = element("input", { id: `param-${index}`, value: tuned ? tuning.params[name] : value, spellcheck: false, autocomplete: "off" });
  const label = element("label", { htmlFor: field.id, title: help ? `${name}: ${help}` : name }, name);
  const row = element("div", { className: tuned ? "row tuned" : "row" }, label);
  const commit = () => {
    field.value = field.value.trim() || value;
    const others = Object.entries(tuning.params).filter(([other]) => other !== name);
    const changed = row.classList.toggle("tuned", field.value !== value);
    tune({ params: Object.fromEntries(changed ? [...others, [name, field.value]] : others) });
    byId("reset-params").hidden = Object.keys(tuning.params).length === 0;
  };
  field.onchange = commit;
  const handle = hex ? colorPicker(hex, field, commit) : Number.isFinite(Number(value)) && slider(sliderRange(param), field, commit);
  if (handle) {
    handle.setAttribute("aria-label", name);
    row.append(handle);
  }
  row.append(field);
  return row;
}

const opaquePart = (hex) => hex.slice(0, 7);

// colorPicker has no alpha of its own, so it keeps the parameter's.
function colorPicker(hex, field, commit) {
  const picker = element("input", { type: "color", value: opaquePart(hex) });
  picker.oninput = () => {
    field.value = picker.value + (hex.endsWith("ff") ? "" : hex.slice(7));
    commit();
  };
  field.addEventListener("change", () => matchColor(picker, field.value));
  matchColor(picker, field.value);
  return picker;
}

// matchColor shows a typed colour in a picker, if the browser can name it in hex.
export function matchColor(picker, text) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = picker.value;
  context.fillStyle = text.startsWith("#") && text.length === 9 ? opaquePart(text) : text;
  if (context.fillStyle.startsWith("#")) picker.value = context.fillStyle;
}

/**
 * sliderRange is that of the file's controls, or else from 0 to three times its value.
 * A whole number may be a count, so it moves in whole steps.
 * @param {Param} param
 * @returns {{min: number, max: number, step: number}}
 */
function sliderRange(param) {
  const value = Number(param.value);
  const reach = param.max - param.min || 3 * Math.abs(value) || 1;
  const fine = 10 ** Math.floor(Math.log10(reach / 50));
  const whole = /^[-+]?\d+$/.test(param.value) && Math.abs(value) > 1 && Number.isInteger(param.min);
  const step = param.step || (whole ? 1 : fine);
  if (param.min < param.max) return { min: param.min, max: param.max, step };
  return { min: value > 0 ? 0 : -Math.ceil(reach / step) * step, max: value < 0 ? 0 : reach, step };
}

function slider(range, field, commit) {
  const handle = element("input", { type: "range", ...range });
  handle.value = field.value;
  handle.oninput = () => {
    field.value = Number(handle.valueAsNumber.toPrecision(10));
    commit();
  };
  field.addEventListener("change", () => (handle.value = field.value));
  return handle;
}

byId("reset-params").onclick = () => {
  tune({ params: {} });
  build();
  rows.querySelector("input")?.focus();
};
