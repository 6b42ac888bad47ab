// The plot of the difference over time.

const thumbRadius = 8; // the plot is inset by this, to line up with the scrubber

function drawPlot() {
  const canvas = $("plot"), width = canvas.clientWidth, height = canvas.clientHeight;
  if (!reel || !width) return;
  const pen = Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio }).getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const color = name => getComputedStyle(canvas).getPropertyValue(name);
  const at = time => thumbRadius + (width - 2 * thumbRadius) * time / reel.length, top = 20, floor = height - 1;
  const most = reel.distances.reduce((a, b) => Math.max(a, b), 0), now = reel.frames[shown].step;
  const bar = (step, style) => {
    const left = at(reel.times[step]), room = at(reel.times[step + 1] ?? reel.length) - left, distance = reel.distances[step];
    const tall = distance < 0 ? floor - top : distance > 0 ? Math.max(3, (floor - top) * distance / most) : 0;
    pen.fillStyle = style;
    pen.fillRect(left, floor - tall, room > 4 ? room - 1 : Math.max(room, 1), tall);
  };
  pen.fillStyle = color("--raised"); // behind the time when one side has ended
  pen.fillRect(at(reel.shared), top, at(reel.length) - at(reel.shared), floor - top);
  reel.distances.forEach((distance, step) => bar(step, distance < 0 ? color("--raised") : "#a8763a"));
  if (reel.distances[reel.worst] > 0) bar(reel.worst, color("--changed"));
  pen.fillStyle = color("--line");
  pen.fillRect(thumbRadius, floor, width - 2 * thumbRadius, 1);
  pen.fillStyle = color("--accent");
  pen.fillRect(at(reel.times[now]) - 1, top - 2, 2, height);
  Object.assign(pen, { font: "11px system-ui, sans-serif", fillStyle: color("--quiet") });
  const peak = most > 0 ? `peak ${most.toPrecision(2)}` : "none";
  const title = width < 520 ? "Difference" : "Difference over time (mean OKLab distance)";
  if (reel.isPair) pen.fillText(`${title}: ${peak}`, thumbRadius, 11);
  pen.textAlign = "right";
  pen.fillText(`${+reel.length.toFixed(3)} s`, width - thumbRadius, 11);
}
