// Weight space: each point is a pair of weights, and each row rules out one side of a line.

import { svg } from "../dom.js";
import { t } from "../wording.js";
import { drawAxes, frameOf, label, span } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { drawArrow, drawLine } from "./marks.js";
import { clip, outline, polyline, regions } from "./regions.js";
import { heightAt, pathOf, rowMet, rowsOf } from "./rows.js";

const MOST_LINES = 64;
const RINGS = [0.03, 0.07, 0.13, 0.21, 0.32, 0.46, 0.65]; // as shares of the picture
const RING_CORNERS = 72;

/** The weights that get every row right, and the line at which each row's sum is 0. */
function drawConstraints({ width, height, em }, rows, weightsAt, met) {
  const whole = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const leadOf = (row) => (pixel) => (row.kind ? 1 : -1) * heightAt(weightsAt(pixel), row.features);
  const taught = rows.list.filter(({ held }) => !held);
  const wedge = taught.reduce((part, row) => clip(part, leadOf(row)), whole);
  const side = (row) => regions({ width, height }, (pixel) => [leadOf(row)(pixel), 0]);
  const centre = [0, 1].map((axis) => wedge.reduce((sum, at) => sum + at[axis], 0) / wedge.length);
  const roomy =
    wedge.length > 2 && wedge.some(([x, y]) => Math.hypot(x - centre[0], y - centre[1]) > em);
  return {
    solved: roomy,
    nodes: [
      met && drawLine(side(met).fills[1], "region", "var(--mistake)"),
      drawLine(outline(wedge), "region strong", "var(--good)"),
      taught.length <= MOST_LINES &&
        taught.map((row) => drawLine(side(row).borders, "guide", rows.colours[row.kind])),
      met && drawLine(side(met).borders, "boundary", rows.colours[met.kind]),
      roomy && label(centre, t("solutions"), "name"),
    ],
  };
}

/**
 * Rings of equal squared error. Each line is a row's [x, y, r]: its miss under the two weights
 * (u, v) is x·u + y·v − r. So the rings are ellipses around the least-squares weights.
 */
function drawBowl(frame, lines) {
  const moment = (i, k) => lines.reduce((sum, line) => sum + line[i] * line[k], 0);
  // Rows in a line make a trough with no lowest point. A trace of curvature gives it one.
  const trace = 1e-6 * (moment(0, 0) + moment(1, 1)) || 1;
  const [xx, xy, yy] = [moment(0, 0) + trace, moment(0, 1), moment(1, 1) + trace];
  const [xr, yr] = [moment(0, 2), moment(1, 2)];
  const det = xx * yy - xy * xy;
  const centre = frame.pixel([(yy * xr - xy * yr) / det, (xx * yr - xy * xr) / det]);
  const ring = (share) =>
    Array.from({ length: RING_CORNERS }, (_, at) => {
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((2 * Math.PI * at) / RING_CORNERS));
      const size = share * frame.width * Math.sqrt((xx + yy) / 2 / xx);
      const v = (size * sin * xx) / Math.sqrt(det);
      return [centre[0] + size * cos - (v * xy) / xx, centre[1] - v];
    });
  return [
    RINGS.map((share) => drawLine(outline(ring(share)), "region faint", "var(--good)")),
    label([centre[0], centre[1] + 1.3 * frame.em], t("least error"), "name"),
  ];
}

export function mountWeightSpace(box, lab) {
  const canvas = mountCanvas(box, show);

  function show() {
    const { moment, run, output } = lab;
    if (!canvas.size || !moment || moment.run !== run || lab.stage.view !== "weight-space") return;
    const rows = rowsOf(run, output);
    const asThreshold = run.settings.notation === "threshold";
    const single = run.input_names.length === 1;
    const sign = single && asThreshold ? -1 : 1;
    const placeOf = ({ floats }) => [floats[0], sign * floats[1]];
    const path = pathOf(run, output).map(({ epoch, weights }) => ({
      epoch,
      at: weights.slice(0, 2),
    }));
    const ranges = [0, 1].map((axis) => span([0, ...path.map(({ at }) => at[axis])], 0.35));
    const frame = frameOf(canvas.size, ...ranges, { equal: true });
    const now = moment.state[output];
    const weightsAt = (pixel) => {
      const [across, up] = frame.value(pixel);
      return single ? [across, sign * up] : [across, up, now.floats.at(-1)];
    };
    const off = run.settings.coding === "0/1" || !run.verdicts.length ? 0 : -1;
    const lineOf = ({ features: [x, y], kind }) =>
      single ? [x, sign, kind || off] : [x, y, (kind || off) - now.floats.at(-1)];
    const bowl = run.settings.rule === "lms";
    const { nodes, solved } = bowl
      ? { nodes: drawBowl(frame, rows.list.filter(({ held }) => !held).map(lineOf)) }
      : drawConstraints(frame, rows, weightsAt, rowMet(rows, moment));
    const done = (moment.number - Number(moment.asking)) / run.steps_per_epoch;
    const soFar = path.filter(({ epoch }) => epoch <= done).map(({ at }) => frame.pixel(at));
    const [cx, cy] = frame.pixel(placeOf(now));
    const names = single ? ["w", asThreshold ? "θ" : "b"] : ["w₁", "w₂"];
    const step = { em: frame.em, colour: "var(--accent)" };
    canvas.draw(
      drawAxes(frame, ...names.map((name) => ({ name }))),
      nodes,
      drawLine(polyline(moment.showsKept ? soFar : [...soFar, [cx, cy]]), "trail"),
      moment.moves && drawArrow(frame.pixel(placeOf(moment.step.before[output])), [cx, cy], step),
      svg("circle", { class: "here", cx, cy, r: 0.45 * frame.em }),
    );
    const value = now.shown.at(-1);
    const notes = [
      bowl
        ? t("The darker the ring, the smaller the squared error.")
        : solved
          ? t("Each row allows one side of its line. The wedge suits them all.")
          : t("Each row allows one side of its line. Nothing in view suits them all."),
      !single &&
        (asThreshold
          ? t("This is for θ = {value}.", { value })
          : t("This is for b = {value}.", { value })),
    ];
    canvas.describe(
      t("Weight space, and the path of the weights so far."),
      notes.filter(Boolean).join(" "),
    );
  }

  return { show };
}
