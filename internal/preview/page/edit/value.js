// The values of an effect, and their text on one line.

/**
 * A value as draft/tree.go sends it. Numbers stay texts, so that they are saved as they were written.
 * @typedef {object} Value
 * @property {number} kind one of the kinds below, or 0 for nothing
 * @property {string} text of a scalar
 * @property {?string[]} keys of a map
 * @property {Value[]} items of a list, or the values of a map
 * @property {number[]} [at] its line and column in the file, which an alias shares with its anchor
 */

export const SCALAR = 1, LIST = 2, MAP = 3;

export const scalar = (text) => ({ kind: SCALAR, text: String(text), keys: null, items: [] });
export const list = (items) => ({ kind: LIST, text: "", keys: null, items });
export const map = (entries) => ({ kind: MAP, text: "", keys: entries.map(([key]) => key), items: entries.map(([, item]) => item) });

/** Returns a copy that has no place in the file, and shares nothing. */
export const copy = (value) => JSON.parse(JSON.stringify(value, (name, part) => (name === "at" ? undefined : part)));

const indexIn = (value, key) => (value?.kind === MAP ? value.keys.indexOf(key) : typeof key === "number" ? key : -1);

/** Returns what a map has for a key or a list for an index, if anything. */
export const child = (value, key) => value?.items[indexIn(value, key)];

/** @param {Value} value @param {Value} item */
export function put(value, key, item) {
  const index = indexIn(value, key);
  if (index < 0) value.keys.push(key);
  value.items[index < 0 ? value.items.length : index] = item;
}

/** @param {Value} value */
export function take(value, key) {
  const index = indexIn(value, key);
  if (index < 0) return;
  value.keys?.splice(index, 1);
  value.items.splice(index, 1);
}

export const isNumber = (text) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);
export const rounded = (number, decimals = 3) => String(Number(number.toFixed(decimals)));

/**
 * Returns the one number of a scalar or the two of a range, or else nothing.
 * @param {Value} value
 */
export function numbersOf(value) {
  const ends = value?.kind === SCALAR ? value.text.split("..").map((end) => end.trim()) : [];
  return ends.length <= 2 && ends.every(isNumber) ? ends.map(Number) : [];
}

/**
 * Writes a value as --set would take it.
 * @param {Value} value
 */
export function print(value, isInner = false) {
  const quoted = (text) => (/^$|[[\]{}:"']|^\s|\s$/.test(text) || text.replace(/\(.*?\)/g, "").includes(",") ? JSON.stringify(text) : text);
  const items = value.items.map((item) => print(item, true));
  if (value.kind === LIST) return `[${items.join(", ")}]`;
  if (value.kind === MAP) return `{${items.map((item, i) => `${quoted(value.keys[i])}: ${item}`).join(", ")}}`;
  return isInner || /^[[{"']/.test(value.text) ? quoted(value.text) : value.text;
}

/** Reads what print writes. It throws if brackets or quotes do not match. */
export function parse(text) {
  if (!/^[[{"']/.test(text)) return scalar(text);
  const tokens = text.match(/"(?:[^"\\]|\\.)*"|'[^']*'|[[\]{},:]|(?:\([^)]*\)|[^[\]{},:\s])(?:\([^)]*\)|[^[\]{},:])*/g);
  const fail = (expected) => {
    throw new Error(`Expected ${expected}, found ${tokens[0] ?? "the end"}`);
  };
  const skip = (token) => tokens[0] === token && tokens.shift();
  function until(closer, read) {
    const parts = [];
    while (!skip(closer)) {
      parts.push(read());
      if (!skip(",") && tokens[0] !== closer) fail(`a comma or ${closer}`);
    }
    return parts;
  }
  function word() {
    if (tokens.length === 0 || /^[[\]{},:]$/.test(tokens[0])) fail("a value");
    const token = tokens.shift().trim();
    return token[0] === '"' ? JSON.parse(token) : token.replace(/^'(.*)'$/, "$1");
  }
  function value() {
    if (skip("[")) return list(until("]", value));
    if (skip("{")) return map(until("}", () => [word(), skip(":") ? value() : fail("a colon")]));
    return scalar(word());
  }
  const whole = value();
  return tokens.length > 0 ? fail("the end") : whole;
}
