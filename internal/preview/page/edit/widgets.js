// The small controls for one value. Each knows its value by a path, and has a sync method that shows it afresh.
import { element } from "../dom.js";
import { opaqueHex, withAlphaOf } from "./color.js";
import * as store from "./store.js";
import { numbersOf, parse, print, scalar } from "./value.js";

const valueAt = (path) => store.resolve(store.get(path));

/**
 * A field takes any value of any key, as --set would. Emptying it calls a function.
 * @param {Path} path
 */
export function textField(path, onEmpty) {
  const field = element("input", { spellcheck: false, autocomplete: "off" });
  field.sync = () => {
    const text = print(store.get(path));
    if (text !== field.defaultValue) field.value = field.defaultValue = text;
    field.title = print(valueAt(path)) || text; // what a $name stands for
  };
  field.oninput = () => field.setCustomValidity("");
  field.onchange = () => {
    try {
      const value = field.value.trim() && parse(field.value.trim());
      store.apply(value ? () => store.set(path, value) : onEmpty);
    } catch (error) {
      field.setCustomValidity(error.message);
      field.reportValidity();
    }
  };
  return field;
}

const reaches = new Map(); // of each slider, kept so that its handle stays where it was let go

/** Returns the range that the file's controls give a parameter, if the path is that or stands for it. */
function declaredScale(path) {
  const name = path[0] === "params" ? path[1] : store.get(path).text.match(/^\$(.*)/)?.[1];
  const [min, max, step] = ["min", "max", "step"].map((part) => numbersOf(store.get(["controls", name, part]))[0]);
  return min < max ? { min, max, step: step ?? 10 ** Math.floor(Math.log10((max - min) / 50)) } : undefined;
}

/** Any other slider covers all that a key allows if that is little, and otherwise up to three times the value. */
function scaleFor(path, key, numbers) {
  const declared = declaredScale(path);
  if (declared) return declared;
  const { min = -Infinity, max = Infinity } = key.form;
  const size = Math.max(...numbers.map(Math.abs));
  let reach = reaches.get(path.join());
  if (!(size < 0.98 * reach && (size > reach / 8 || size === 0))) reaches.set(path.join(), (reach = 3 * size || (min < 0 ? 100 : 1)));
  const isSmall = max - min <= 1 || (min === 0 && (max === 180 || max === 360));
  const step = /whole|count/.test(key.label) ? 1 : 10 ** Math.floor(Math.log10((isSmall ? max - min : reach) / 50));
  const [low, high] = isSmall ? [min, max] : [Math.max(min, -reach), Math.min(max, Math.max(reach, 10 * step))];
  return { min: Number((Math.ceil(low / step) * step).toPrecision(10)), max: high, step };
}

/**
 * A number has one handle, and a range two.
 * @param {Path} path @param {Key} key
 */
export function slider(path, key) {
  const handles = numbersOf(valueAt(path)).map((_, end, all) => {
    const handle = element("input", { type: "range", ariaLabel: all.length > 1 ? `${key.name}, ${end ? "to" : "from"}` : key.name });
    handle.oninput = () => store.change(() => {
      const ends = valueAt(path).text.split(".."), moved = Number(handle.valueAsNumber.toPrecision(10));
      // One end pushes the other along.
      valueAt(path).text = ends.map((text, i) => (i === end || (end ? text > moved : text < moved) ? moved : text)).join("..");
    });
    handle.onchange = store.commit;
    return handle;
  });
  const track = element("div", { className: handles.length > 1 ? "slider two" : "slider" }, ...handles);
  track.sync = (isLive) => {
    const numbers = numbersOf(valueAt(path));
    handles.forEach((handle, end) => Object.assign(handle, isLive ? {} : scaleFor(path, key, numbers), { value: numbers[end] }));
  };
  return track;
}

/**
 * A colour has one picker, and a range two.
 * @param {Path} path @param {Key} key
 */
export function colorPickers(path, key) {
  const ends = () => valueAt(path).text.split("..");
  return ends().map((_, end) => {
    const picker = element("input", { type: "color", ariaLabel: key.name, onchange: store.commit });
    picker.oninput = () => store.change(() => (valueAt(path).text = ends().with(end, withAlphaOf(ends()[end], picker.value)).join("..")));
    picker.sync = () => (picker.value = opaqueHex(ends()[end]));
    return picker;
  });
}

/** @param {Path} path */
export function chooser(path, words) {
  const list = element("select", {}, ...words.map((word) => element("option", {}, word)));
  list.onchange = () => store.apply(() => store.set(path, scalar(list.value)));
  list.sync = () => (list.value = store.get(path).text.toLowerCase());
  return list;
}

/** @param {Path} path */
export function checkbox(path) {
  const box = element("input", { type: "checkbox" });
  box.onchange = () => store.apply(() => store.set(path, scalar(box.checked)));
  box.sync = () => (box.checked = /^(true|yes|on)$/i.test(store.get(path).text));
  return box;
}
