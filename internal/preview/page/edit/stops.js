// What curves and gradients share: reading and writing their stops, and the handles that move them.
import { clamp, element } from "../dom.js";
import { drag, nudge } from "./gesture.js";
import * as store from "./store.js";
import { child, isNumber, list, map, MAP, rounded, scalar, SCALAR } from "./value.js";

/** @typedef {{at: number, place?: string, value: Value}} Stop place is `at` as written, which a list leaves out */

// A $name that is one number or colour stays one, as other keys may use it.
function holderAt(path) {
  const written = child(store.resolve(store.get(path)), "stops") ?? store.get(path);
  return store.resolve(written).kind === SCALAR ? written : store.resolve(written);
}

export const easeAt = (path) => child(store.resolve(store.get(path)), "ease")?.text ?? "linear";

/** @param {Path} path @returns {Stop[]} in order */
export function stopsAt(path) {
  const holder = holderAt(path);
  if (holder.kind === SCALAR) return [0, 1].map((at) => ({ at, value: { ...holder, at: undefined } }));
  const stops = holder.items.map((value, i) => {
    const place = holder.keys?.[i];
    return { at: place === undefined ? i / (holder.items.length - 1 || 1) : Number(place), place, value };
  });
  return stops.sort((a, b) => a.at - b.at);
}

/**
 * Stops can be dragged if their places are numbers, and their values pass a test. Arithmetic is only typed.
 * @param {Path} path
 */
export function canDrag(path, accepts) {
  const stops = stopsAt(path);
  return stops.length > 0 && stops.every(({ place, value }) => isNumber(place ?? "0") && accepts(store.resolve(value).text));
}

/**
 * Changes the stops at a path. A list stays one until a stop is given a place.
 * @param {Path} path
 */
export function editStops(path, edit) {
  const stops = stopsAt(path);
  edit(stops);
  const isEven = stops.every(({ place }) => place === undefined);
  const written = isEven ? list(stops.map(({ value }) => value)) : map(stops.map(({ at, place, value }) => [place ?? rounded(at), value]));
  Object.assign(holderAt(path), written);
}

/** @param {Path} path */
export function setEase(path, ease) {
  editStops(path, () => {}); // a single value becomes a list
  const stops = { ...holderAt(path), at: undefined };
  store.set(path, ease === "linear" ? stops : map([["stops", stops], ["ease", scalar(ease)]]));
}

/**
 * Gives an area a handle for each stop, and returns the function that places them.
 * Pressing on the area adds a stop; Insert or + adds one after a handle, and Delete or a double click removes it.
 * @param {object} kind
 * @param {() => number} kind.span the place at the right edge, or 0 if the stops cannot move sideways
 * @param {(text: string, up: number) => string} kind.lift the value after a move up, in shares of the height
 * @param {(at: number, up?: number) => string} kind.valueAt that of a new stop
 * @param {(handle: HTMLElement, text: string) => void} kind.dress
 */
export function addHandles(area, path, name, kind) {
  const handles = [];
  const mover = (index) => {
    const { at, place, value } = stopsAt(path)[index], text = store.resolve(value).text, span = kind.span();
    return (right, up) => editStops(path, (stops) => {
      const stop = stops[index], gap = 0.001;
      const to = clamp(Number(rounded(at + right * span, 2)), (stops[index - 1]?.at ?? -gap) + gap, (stops[index + 1]?.at ?? span + gap) - gap);
      if (right !== 0 && span > 0) stop.place = to === at ? place : rounded(to);
      store.resolve(stop.value).text = up === 0 ? text : kind.lift(text, up);
    });
  };
  const startDrag = (event, index) => {
    const move = mover(index), { width, height } = area.getBoundingClientRect();
    let slides = false; // a hand that means to go straight up does not quite
    drag(event, (right, down) => move((slides ||= Math.abs(right) > 6) ? right / width : 0, -down / height));
  };
  const insert = (share, up) => {
    const span = kind.span(), at = Number(rounded(share * (span || 1), 2));
    const index = stopsAt(path).filter((stop) => stop.at < at).length;
    if (stopsAt(path)[index]?.at === at) return index;
    const stop = { at, place: span > 0 ? rounded(at) : undefined, value: scalar(kind.valueAt(at, up)) };
    store.change(() => editStops(path, (stops) => stops.splice(index, 0, stop)));
    return index;
  };
  const remove = (index) => handles.length > 1 && store.apply(() => editStops(path, (stops) => {
    if (kind.span() > 0) for (const stop of stops) stop.place ??= rounded(stop.at); // the others stay where they are
    stops.splice(index, 1);
    handles[Math.max(index - 1, 0)].focus();
  }));
  function onKey(event, index) {
    if (nudge(event, (right, up) => mover(index)(right / 100, up / 100))) return;
    if (event.key === "Delete" || event.key === "Backspace") {
      remove(index);
    } else if (event.key === "Insert" || event.key === "+") {
      const stops = stopsAt(path), span = kind.span() || 1;
      const next = insert((stops[index].at + (stops[index + 1]?.at ?? span)) / 2 / span);
      handles[next].focus();
      store.commit();
    } else {
      return;
    }
    event.preventDefault();
  }
  area.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const { left, bottom, width, height } = area.getBoundingClientRect();
    const index = insert(clamp((event.clientX - left) / width, 0, 1), (bottom - event.clientY) / height);
    event.preventDefault();
    handles[index].focus();
    startDrag(event, index);
  };
  return () => {
    const stops = stopsAt(path);
    for (const handle of handles.splice(stops.length)) handle.remove();
    stops.forEach(({ at, value }, index) => {
      handles[index] ??= area.appendChild(element("button", {
        className: "handle", ondblclick: () => remove(index),
        onpointerdown: (event) => startDrag(event, index), onkeydown: (event) => onKey(event, index),
      }));
      const handle = Object.assign(handles[index], { value: index, ariaLabel: `${name}: ${value.text} at ${rounded(at)}` });
      handle.title = `${value.text} at ${rounded(at)}. Double-click to remove`;
      handle.style.left = `${(100 * at) / (kind.span() || 1)}%`;
      kind.dress(handle, store.resolve(value).text);
    });
  };
}

export const hasPlaces = (path) => holderAt(path).kind === MAP;
