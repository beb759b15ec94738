// Weight space: each point is a pair of weights, and each row rules out one side of a line.

import { svg } from "../dom.js";
import { t } from "../wording.js";
import { drawAxes, frameOf, label, span } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { drawArrow, drawLine } from "./marks.js";
import { clip, outline, polyline, regions } from "./regions.js";
import { heightAt, pathOf, rowMet, rowsOf } from "./rows.js";

const MOST_LINES = 64;
const BOWL_CELL = 14;
const BOWL_LEVELS = [0.004, 0.02, 0.06, 0.14, 0.28, 0.5, 0.8];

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

/** Rings of equal squared error. It is a quadratic, so a few sums over the rows give all of it. */
function drawBowl(frame, rows, weightsAt, targetOf) {
  const lines = rows.list
    .filter(({ held }) => !held)
    .map((row) => [...row.features, 1, -targetOf(row)]);
  const moments = lines[0].map((_, i) =>
    lines[0].map((_, k) => lines.reduce((sum, line) => sum + line[i] * line[k], 0)),
  );
  function errorAt(pixel) {
    const v = [...weightsAt(pixel), 1];
    return moments.reduce((sum, row, i) => sum + v[i] * heightAt([...row, 0], v), 0);
  }
  const probes = Array.from({ length: 441 }, (_, at) =>
    errorAt([(frame.width * (at % 21)) / 20, (frame.height * Math.floor(at / 21)) / 20]),
  );
  const [least, most] = [Math.min(...probes), Math.max(...probes)];
  // A ring is worked out once for each level, from the same errors.
  const known = new Map();
  const remembered = (pixel) => {
    const key = pixel[0] * 1e4 + pixel[1];
    if (!known.has(key)) known.set(key, errorAt(pixel));
    return known.get(key);
  };
  return BOWL_LEVELS.map((share) => {
    const level = least + share * (most - least);
    const { fills } = regions(frame, (pixel) => [remembered(pixel), level], BOWL_CELL);
    return drawLine(fills[1], "region faint", "var(--good)");
  });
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
    const bowl = run.settings.rule === "lms";
    const { nodes, solved } = bowl
      ? { nodes: drawBowl(frame, rows, weightsAt, ({ kind }) => kind || off) }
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
