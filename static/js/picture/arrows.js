// The weights as an arrow, and an update as η·x sliding onto its tip.

import { t } from "../wording.js";
import { drawArrow, drawLine } from "./marks.js";
import { between, phase } from "./motion.js";
import { polyline } from "./regions.js";

const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];

/** Where an arrow of these weights ends, as a pixel. One input has no second weight. */
export function tipOf({ frame, arrow, rows }, [w1, w2]) {
  const along = [w1, rows.width > 1 ? w2 : 0].map((weight) => weight * arrow.times);
  return frame.pixel(plus(arrow.from, along));
}

/** The point of the line that is nearest to the arrow's start, as a pixel. */
export function footOf({ frame, arrow, rows }, weights) {
  const [w1, w2] = [weights[0], rows.width > 1 ? weights[1] : 0];
  const [x, y] = arrow.from;
  const past = (w1 * x + w2 * y + weights.at(-1)) / (w1 * w1 + w2 * w2);
  return Number.isFinite(past) ? frame.pixel([x - past * w1, y - past * w2]) : null;
}

/** The arrow's own direction as far as the line, and the square that marks a right angle. */
function drawRightAngle(layout, weights, colour) {
  const [start, tip] = [tipOf(layout, [0, 0]), tipOf(layout, weights)];
  const foot = footOf(layout, weights);
  if (!foot) return null;
  const side = (0.7 * layout.frame.em) / Math.hypot(tip[0] - start[0], tip[1] - start[1]);
  const [dx, dy] = [(tip[0] - start[0]) * side, (tip[1] - start[1]) * side];
  const square = [
    [dx, dy],
    [dx - dy, dy + dx],
    [-dy, dx],
  ].map((corner) => plus(foot, corner));
  return [
    drawLine(polyline([start, foot]), "guide dotted", colour),
    drawLine(polyline(square), "guide", colour),
  ];
}

/** Whether the weights only grow or shrink, so that the three arrows would hide one another. */
function keepDirection({ rows }, [x, y], [nextX, nextY]) {
  const turn = Math.abs(x * nextY - y * nextX);
  return rows.width === 1 || turn <= 0.1 * Math.hypot(x, y) * Math.hypot(nextX, nextY);
}

/** Each row's change, on its way from the arrow's start to its place in the chain from `before`. */
function drawChanges(layout, before, { parts }, after, share) {
  const { frame, rows } = layout;
  const start = tipOf(layout, [0, 0]);
  const known = parts.length > 0 && parts.every(([row]) => rows.byRow.has(row));
  const changes = known
    ? parts.map(([row, factor]) => ({
        factor,
        colour: rows.colours[rows.byClass ? rows.byRow.get(row).kind : Number(factor > 0)],
        by: rows.byRow.get(row).place.map((x) => x * factor),
      }))
    : [{ factor: 0, colour: "var(--neutral)", by: [after[0] - before[0], after[1] - before[1]] }];
  const inLine = changes.length === 1 && keepDirection(layout, before, after);
  let reached = before.slice(0, 2);
  return changes.map(({ factor, colour, by }, at) => {
    const slid = phase(share, (0.3 * at) / changes.length, 0.2 + (0.3 * (at + 1)) / changes.length);
    const from = between(start, tipOf(layout, reached), slid);
    const whole = tipOf(layout, by);
    const turnsLeft = before[0] * by[1] - before[1] * by[0] > 0;
    reached = plus(reached, by);
    const name = factor ? `${factor > 0 ? "+" : "−"} ${Math.abs(factor) === 1 ? "x" : "ηx"}` : "Δw";
    return drawArrow(from, plus(from, [whole[0] - start[0], whole[1] - start[1]]), {
      em: frame.em * (changes.length > 4 ? 0.6 : 0.9),
      colour,
      kind: "change",
      name: changes.length <= 4 && name,
      beside: (inLine ? by[0] + 1e-9 * by[1] > 0 : turnsLeft) ? 1 : -1,
      apart: inLine ? slid : 0,
    });
  });
}

/** One output's arrows. `own` is { weights, colour, name?, before?, after?, told? }. */
export function drawWeights(layout, own, share) {
  const { weights, colour, before, after, told } = own;
  const [start, { em, width, height }] = [tipOf(layout, [0, 0]), layout.frame];
  const name = own.name ?? (told ? t("new w") : t("w"));
  const oldName = !own.name && !keepDirection(layout, before, after) && t("old w");
  const old = { em, width, height, colour, kind: "old", name: oldName };
  return [
    !own.name && drawRightAngle(layout, weights, colour),
    told && drawArrow(start, tipOf(layout, before), old),
    told && drawChanges(layout, before, told, after, share),
    drawArrow(start, tipOf(layout, weights), {
      em,
      width,
      height,
      colour,
      name: share === 1 && name,
    }),
  ];
}
