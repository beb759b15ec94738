// Rows with more inputs than can be drawn, seen by their sums.

import { t } from "../wording.js";
import { drawAxes, frameOf, label, roundDown, span } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { dotSize, drawCrosses, drawDots, drawLine, drawRing } from "./marks.js";
import { outline, polyline } from "./regions.js";
import { rowMet, rowsOf } from "./rows.js";

const GOLDEN = 0.618; // its multiples spread evenly, so that the dots of a lane seldom collide

/** One lane a class. With one output a row lies at its sum; with rivals, at its own class's lead. */
function byLane(size, rows, state, output, sumName) {
  const leadOf = ({ kind }, at) =>
    state[kind].sums[at] -
    Math.max(...state.filter((_, j) => j !== kind).map(({ sums }) => sums[at]));
  const values = rows.byClass ? rows.list.map(leadOf) : state[output].sums;
  const reach = 2.5 * roundDown(Math.max(...values.map(Math.abs)) || 1);
  const lanes = rows.classes.length;
  const frame = frameOf(size, [-reach, reach], [0.5, lanes + 0.8]);
  const dots = rows.list.map((row, at) => ({
    ...row,
    at: frame.pixel([values[at], lanes - row.kind + 0.6 * (((at * GOLDEN) % 1) - 0.5)]),
  }));
  const [[zero], { width, height, em }] = [frame.pixel([0, 0]), size];
  const line = [
    [zero, 0],
    [zero, height],
  ];
  const name = rows.byClass ? t("lead of the true class") : sumName;
  return {
    dots,
    ground: [
      !rows.byClass &&
        drawLine(outline([...line, [width, height], [width, 0]]), "region", rows.colours[1]),
      drawAxes(frame, { name }, null),
      drawLine(polyline(line), "boundary", "var(--accent)"),
      frame.perUnit[1] > em &&
        rows.classes.map((each, kind) =>
          label([0.7 * em, frame.pixel([0, lanes - kind])[1]], each.slice(0, 20), "name start"),
        ),
    ],
    note: rows.byClass
      ? t("A row is right when its own class has the largest sum: to the right of the line.")
      : t("Each row lies at its sum. To the right of the line, the output fires."),
  };
}

function againstValues(size, rows, state, output) {
  const { sums } = state[output];
  const range = span(
    rows.list.map(({ kind }) => kind),
    0.15,
  );
  const frame = frameOf(size, range, range, { equal: true });
  const far = [0, size.width].map((x) => frame.value([x, 0])[0]);
  const within = (y) => Math.max(0, Math.min(size.height, y));
  return {
    dots: rows.list.map((row, at) => {
      const [x, y] = frame.pixel([row.kind, sums[at]]);
      return { ...row, kind: 1, at: [x, within(y)] };
    }),
    ground: [
      drawAxes(frame, { name: t("true value") }, { name: t("sum") }),
      drawLine(polyline(far.map((x) => frame.pixel([x, x]))), "boundary other", "var(--accent)"),
    ],
    note: t("Each row’s sum against its true value. On the line the two are equal."),
  };
}

export function mountSums(box, lab) {
  const canvas = mountCanvas(box, show);

  function show() {
    const { moment, run, output } = lab;
    if (!canvas.size || !moment?.state[0].sums || moment.run !== run) return;
    const rows = rowsOf(run, output);
    const sumName = run.settings.notation === "threshold" ? "w·x − θ" : "w·x + b";
    const wrong = new Set(moment.state[output].wrong);
    const arrange = run.picture.kind === "fit" ? againstValues : byLane;
    const { dots, ground, note } = arrange(canvas.size, rows, moment.state, output, sumName);
    for (const dot of dots) dot.size = dotSize(dots.length, canvas.size.em);
    const met = rowMet(rows, moment);
    canvas.draw(
      ground,
      drawDots(dots, rows.colours),
      !moment.asking && drawCrosses(dots.filter(({ row }) => wrong.has(row))),
      met && drawRing(dots.find(({ row }) => row === met.row)),
    );
    const counts = { count: dots.length, total: run.rows.count };
    const part = counts.count < counts.total ? t("Rows drawn: {count} of {total}.", counts) : "";
    canvas.describe(note, `${note} ${part}`);
  }

  return { show };
}
