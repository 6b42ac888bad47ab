// The state of the controls that change what is rendered. tuning.go describes its fields.

export const tuning = {};
const listeners = [];

export const onTune = (listener) => listeners.push(listener);

export function tune(changes) {
  Object.assign(tuning, changes);
  for (const listener of listeners) listener();
}

// resetTuning forgets what belongs to one effect. The way of looking at effects carries over.
export function resetTuning() {
  Object.assign(tuning, { seed: "", params: {}, recolor: "", solo: null, mute: [] });
}
