// What the reader's tables say of a key, and the value that a new one starts with.
import { list, map, parse, scalar } from "./value.js";

/**
 * A row of a table of keys, as keyfile/form.go sends it.
 * @typedef {{name: string, label: string, default: string, meaning: string, form: Form}} Key
 * @typedef {{min?: number, max?: number, isSwitch?: boolean, isText?: boolean, words?: string[],
 *   item?: Form, minItems?: number, maxItems?: number, maps?: Key[][], open?: Form}} Form
 */

/** Returns a key for what the tables do not name, such as a parameter or an item of a list. */
export const unlisted = (name, form = {}, label = "") => ({ name, label, default: "", meaning: "", form });

/**
 * Returns the keys of whichever of a form's maps fits a value best.
 * @param {Form} form @param {Value} value
 */
export function keysFor(form, value) {
  const fit = (keys) => keys.filter(({ name }) => value.keys.includes(name)).length;
  return (form.maps ?? []).reduce((best, keys) => (fit(keys) > fit(best) ? keys : best), form.maps?.[0] ?? []);
}

export const withoutMarkup = (text) => text.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("`", "");

export const isGradient = (key) => /^gradient/.test(key.label);
export const isCurve = (key) => /^curve/.test(key.label);
export const isTexture = (key) => /flipbook|^name or file/.test(key.label);

/**
 * Returns a key's default, if the table gives it as a value and not in words.
 * @param {Key} key
 */
export function defaultOf(key) {
  const [, quoted, plain] = key.default.match(/^(?:`([^`]+)`|(-?[\d.]+|true|false))$/) ?? [];
  return (quoted ?? plain) === undefined ? undefined : parse(quoted ?? plain);
}

/** @param {Key} key */
export function startOf(key) {
  const usual = defaultOf(key);
  if (isGradient(key)) return list([scalar("white"), scalar("white")]);
  if (isCurve(key)) return usual?.items.length ? usual : list([usual ?? scalar(1), { ...(usual ?? scalar(1)) }]);
  if (usual && usual.text !== "none") return usual;
  if (/colour/.test(key.label) && key.form.isText) return scalar("white");
  if (isTexture(key)) return scalar("glow");
  return startOfForm(key.form);
}

/** @param {Form} form */
export function startOfForm(form) {
  const word = form.words?.find((choice) => choice !== "none");
  const isPick = form.maps?.[0][0].name === "pick";
  if (form.min !== undefined) return scalar(Math.min(Math.max(1, form.min), form.max));
  if (word || form.isSwitch) return scalar(word ?? true);
  if (form.maps && !isPick) return startOfMap(form.maps[0]);
  if (form.item) return list(Array.from({ length: form.minItems ?? 1 }, () => startOfForm(form.item)));
  return form.open ? map([]) : scalar("");
}

/**
 * A new map has the keys that it needs. One that needs none, and whose first key has no default, starts with that.
 * @param {Key[]} keys
 */
export function startOfMap(keys) {
  const needed = keys.filter((key) => key.default === "required");
  return map((needed.length > 0 || keys[0].default ? needed : [keys[0]]).map((key) => [key.name, startOf(key)]));
}
