// The points of “Draw the line”, on a phone and on the projector.

import { svg } from "../dom.js";
import { drawAxes, frameOf } from "../picture/axes.js";
import { mountCanvas } from "../picture/canvas.js";
import { TWO_COLOURS, dotSize, drawDots } from "../picture/marks.js";
import { viewOf } from "../picture/plane-layout.js";
import { polyline } from "../picture/regions.js";

/** `layers(frame)` gives what lies under the points and what lies over them. */
export function mountPoints(box, { points, targets, axes }, layers) {
  const canvas = mountCanvas(box, draw);
  const { ranges, equal } = viewOf(points, [], 2);
  const isLogic = points.flat().every((x) => [-1, 0, 1].includes(x));
  const frame = () => frameOf(canvas.size, ...ranges, { equal, bare: true });

  function draw() {
    if (!canvas.size) return;
    const now = frame();
    const size = dotSize(points.length, now.em);
    const dots = points.map((point, at) => ({ at: now.pixel(point), kind: targets[at], size }));
    const named = axes.map((name) => ({ name, ...(isLogic && { least: 1, clear: 0.7 }) }));
    const [under, over] = layers(now);
    canvas.draw(svg("g", {}, drawAxes(now, ...named)), under, drawDots(dots, TWO_COLOURS), over);
  }
  return { node: canvas.node, describe: canvas.describe, draw, frame };
}

/** The path of the whole line through two points. */
export function through(frame, ends) {
  const [[x, y], [toX, toY]] = ends.map(frame.pixel);
  const far = (2 * (frame.width + frame.height)) / Math.hypot(toX - x, toY - y);
  if (!Number.isFinite(far)) return "";
  return polyline([-far, far].map((times) => [x + times * (toX - x), y + times * (toY - y)]));
}
