// The values of one pixel, which follow the frames. A pointer, a finger or the arrow keys choose it.

let probed = null; // [x, y]

function probeAt(x, y) {
  probed = [clamp(Math.floor(x), 0, reel.width - 1), clamp(Math.floor(y), 0, reel.height - 1)];
  showProbe();
}

function probePointer(event) {
  const box = event.currentTarget.getBoundingClientRect();
  if (reel) probeAt(reel.width * (event.clientX - box.left) / box.width, reel.height * (event.clientY - box.top) / box.height);
}

/** Moves the pixel, and pans to keep it in sight. It starts on the difference. */
function moveProbe(right, down) {
  const [x, y] = probed ?? middleOfDifference();
  probeAt(x + right, y + down);
  panTo(probed[0] + 0.5, probed[1] + 0.5);
}

function showProbe() {
  $("stage").classList.toggle("probing", Boolean(probed));
  const hint = "For a pixel’s values, point or tap; or Tab to a picture and use the arrows";
  if (!probed || !pictures) return $("probe").replaceChildren(element("span", hint));
  const [x, y] = probed, pen = new OffscreenCanvas(2, 1).getContext("2d", { willReadFrequently: true });
  $("stage").style.setProperty("--x", percent(x + 0.5, reel.width));
  $("stage").style.setProperty("--y", percent(y + 0.5, reel.height));
  const values = ["before", "after"].filter(side => pictures[side]).map(side => {
    for (const half of [0, 1]) pen.drawImage(pictures[side], x + half * reel.width, y, 1, 1, half, 0, 1, 1);
    const [r, g, b, , coverage] = pen.getImageData(0, 0, 2, 1).data;
    return `${side}: RGB ${r} ${g} ${b}, coverage ${coverage}`;
  });
  $("probe").replaceChildren(...[`pixel ${x}, ${y}`, ...values].map(text => element("span", text)));
}
