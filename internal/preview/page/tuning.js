// The state of the controls that change what is rendered, which outlives a reload.

/** @type {Tuning} */
export const tuning = { seed: "", recolor: "", mute: [], flags: {} };
const listeners = [];
let storageKey;
let basis; // the controls as the file last gave them

export const onTune = (listener) => listeners.push(listener);

/** @param {Partial<Tuning>} changes */
export function tune(changes) {
  Object.assign(tuning, changes);
  if (storageKey) remember(storageKey, { tuning: { ...tuning, draft: undefined, bounds: undefined }, basis });
  for (const listener of listeners) listener();
}

/** Takes up an effect's tuning where it was left. For a new one, only the way of looking at effects carries over. */
export function restoreTuning(id) {
  storageKey = `tuning ${id}${location.search}`; // an editor must not take up the seed of a preview
  const stored = recall(storageKey);
  basis = stored?.basis;
  Object.assign(tuning, { seed: "", params: {}, recolor: "", solo: null, mute: [], flags: {}, pass: "", closeUp: false }, stored?.tuning);
}

/**
 * Lets each value that has been edited in the file win over its control.
 * @param {Controls} controls
 */
export function followFile(controls) {
  const old = basis ?? controls;
  basis = controls;
  const valueIn = ({ params }, name) => params.find((param) => param.name === name)?.value;
  const kept = {
    seed: old.seed === controls.seed ? tuning.seed : "",
    recolor: old.ownRecolor === controls.ownRecolor ? tuning.recolor : "",
    params: Object.fromEntries(Object.entries(tuning.params).filter(([name]) => valueIn(old, name) === valueIn(controls, name))),
  };
  if (Object.entries(kept).some(([name, value]) => JSON.stringify(value) !== JSON.stringify(tuning[name]))) tune(kept);
}

// The tab's storage may be full or forbidden. Then the page works on, and forgets at a reload.

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
