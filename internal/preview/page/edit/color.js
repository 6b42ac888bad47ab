// Colours as an effect file writes them, and as a picker needs them.

const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

export const isColor = (text) => CSS.supports("color", text) && !/^(inherit|initial|unset|revert|var\()/.test(text);

/** Returns red, green, blue and alpha, from 0 to 255. */
export function channelsOf(text) {
  pen.fillStyle = text;
  // A canvas would lose the colour of a clear pixel, so the browser's own spelling is read where it has one.
  const [red, green, blue, alpha] = pen.fillStyle.match(/^rgba\((.*)\)$/)?.[1].split(",").map(Number) ?? [];
  if (alpha !== undefined) return [red, green, blue, Math.round(255 * alpha)];
  pen.clearRect(0, 0, 1, 1);
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}

export function hexOf(channels) {
  const digits = channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("");
  return `#${digits.replace(/^(.{6})ff$/, "$1")}`;
}

export const opaqueHex = (text) => hexOf(channelsOf(text).slice(0, 3));

/** A picker has no alpha, so its colour takes that of the one that it replaces. */
export const withAlphaOf = (old, picked) => hexOf([...channelsOf(picked).slice(0, 3), channelsOf(old)[3]]);
