// The plane: the rows, the boundary between them, and the arrow of the weights.

import { fill, svg } from "../dom.js";
import { rounded, t } from "../wording.js";
import { drawWeights, tipOf } from "./arrows.js";
import { drawAxes, label } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { dotSize, drawCrosses, drawDots, drawLine, drawRing } from "./marks.js";
import { between, createMotion, phase } from "./motion.js";
import { arrowStart, arrowTimes, frameFor, viewOf } from "./plane-layout.js";
import { polyline, regions } from "./regions.js";
import { heightAt, pathOf, rowMet, rowsOf } from "./rows.js";

const CURVE_CELL = 12;
const MOST_ARROWS = 5;

const tipOn = (rows, weights) => [weights[0], rows.width > 1 ? weights[1] : 0];
const floatsOf = (state) => state.map(({ floats }) => floats);

/** What the plane shows is `lab.moment`. Gives the means to draw it, and to handle it by hand. */
export function mountPlane(box, lab) {
  const canvas = mountCanvas(box, () => show(false));
  const [axes, ground, dots, marks] = [0, 1, 2, 3].map(() => svg("g"));
  const play = createMotion(draw);
  let layout = null; // { run, output, size, view, frame, arrow, rows }
  let steady = null; // the experiment that a hand made, for which the view stays as it is
  let trying = {}; // { weights } or { row, place }, while a hand holds something
  canvas.draw(ground, axes, dots, marks);

  function layOut() {
    const [{ run, output }, { size }, before] = [lab, canvas, layout];
    if (before?.run === run && before.output === output && before.size === size) return;
    const rows = rowsOf(run, output);
    const path = (rows.byClass ? [...rows.classes.keys()] : [output]).flatMap((j) =>
      pathOf(run, j),
    );
    const tips = path.map(({ weights }) => tipOn(rows, weights));
    const steps = tips.map((tip) => tip.map((weight) => weight / run.picture.rate));
    const places = rows.list.map(({ place }) => place);
    const stays = before && run.asked === steady && run.settings.scaling === "none";
    const view = stays
      ? before.view
      : viewOf(places, rows.curved || lab.state.dials ? [] : steps, rows.width);
    const frame = frameFor(size, view);
    const from = (stays && before.arrow?.from) || arrowStart(frame, tips);
    const arrow = view.equal && !rows.curved && { from, times: stays && before.arrow?.times };
    layout = { run, output, size, view, frame, arrow, rows, path, tips };
    const isLogic = run.picture.points.flat().every((x) => [-1, 0, 1].includes(x));
    // A truth table's rows lie right on the axes' numbers, which must stand clear of them.
    const axis = (column) => ({ ...rows.axis(column), ...(isLogic && { least: 1, clear: 0.7 }) });
    fill(axes, drawAxes(frame, axis(0), rows.width > 1 ? axis(1) : null));
  }

  /** An arrow that was just set by hand keeps its length until the run moves on. */
  function scaleArrow({ run, number, state, step }) {
    const { arrow, frame, rows, path, tips } = layout;
    if (!arrow || (arrow.times && (trying.weights || (!number && run.asked === steady)))) return;
    const met = tips.filter((_, at) => path[at].epoch <= number / run.steps_per_epoch);
    const now = [state, step?.before ?? []].flat().map(({ floats }) => tipOn(rows, floats));
    const soFar = [
      ...met,
      ...(rows.byClass ? now : now.filter((_, at) => at % state.length === layout.output)),
    ];
    arrow.times = arrowTimes(frame, arrow.from, { all: tips, soFar }, run.picture.rate);
  }

  /** Sized by α, a dot's area grows with the mistakes made on it. */
  function dotOf({ row, place, kind, held }) {
    const { frame, rows, run, output } = layout;
    const at = frame.pixel(trying.row === row ? trying.place : place);
    const size = dotSize(rows.list.length, frame.em);
    if (!lab.state.alpha) return { at, kind, held, size };
    const alpha = run.alpha[rows.byClass ? kind : output];
    layout.mostAlpha ??= Math.max(
      1,
      ...run.alpha.flatMap((own) => rows.list.map((each) => own[each.row])),
    );
    const share = Math.sqrt(alpha[row] / layout.mostAlpha);
    return { at, kind, held, size: 0.4 * size + 0.9 * frame.em * share };
  }

  /** `sumsOf` turns the outputs' sums at a place into those that compete there. */
  function divide(weights, sumsOf) {
    const { frame, rows } = layout;
    const sumsAt = (pixel) => {
      const features = rows.featuresAt(frame.value(pixel));
      return sumsOf(weights.map((own) => heightAt(own, features)));
    };
    return regions(frame, sumsAt, rows.curved ? CURVE_CELL : Infinity);
  }

  const boundary = (weights, j = layout.output) =>
    layout.rows.byClass
      ? divide(weights, (sums) => sums)
      : divide([weights[j]], ([sum]) => [0, sum]);

  /** The margin that training asks for, or else the room that the rows leave on both sides. */
  function drawBand(weights, wrong) {
    const { rows, run } = layout;
    const clearances = rows.list
      .filter(({ held }) => !held)
      .map(({ features }) => Math.abs(heightAt(weights, features)));
    const margin = run.picture.margin || (wrong.length ? 0 : Math.min(...clearances));
    if (!margin) return null;
    return drawLine(
      divide([weights], ([sum]) => [sum - margin, 0, -sum - margin]).fills[1],
      "band",
    );
  }

  function draw(share) {
    const { rows, frame, arrow, run, output } = layout;
    const { moment } = lab;
    const moves = !trying.weights && moment.moves;
    const [before, after] = [moves ? moment.step.before : moment.state, moment.state].map(floatsOf);
    const swung = phase(share, 0.5, 1);
    const weights = trying.weights ?? before.map((own, j) => between(own, after[j], swung));
    const colourOf = (j) => (weights.length > 1 ? run.colours[j] : "var(--accent)");
    const { wrong } = (share < 1 ? moment.step.before : moment.state)[output];
    const { fills, borders } = boundary(weights);
    const others = rows.byClass ? [] : [...weights.keys()].filter((j) => j !== output);
    const lineColour = rows.byClass ? "var(--soft)" : colourOf(output);
    const pinned = lab.pinned?.weights;
    fill(
      ground,
      fills.map(
        (d, kind) => (rows.byClass || kind === 1) && drawLine(d, "region", rows.colours[kind]),
      ),
      lab.state.band && !rows.byClass && drawBand(weights[output], wrong),
      pinned?.length === weights.length && drawLine(boundary(pinned).borders, "boundary pinned"),
      others.map((j) => drawLine(boundary(weights, j).borders, "boundary other", colourOf(j))),
      moves && drawLine(boundary(before).borders, "boundary ghost", lineColour),
      drawLine(borders, "boundary", lineColour),
    );

    const met = !trying.weights && rowMet(rows, moment);
    const weightsOf = (j) => ({
      weights: weights[j],
      colour: colourOf(j),
      name: rows.byClass ? rows.classes[j].slice(0, 14) : undefined,
      before: before[j],
      after: after[j],
      told: moves && moment.step.outputs[j].change && moment.step.outputs[j],
    });
    const [cx, cy] = arrow ? tipOf(layout, weights[output]) : [];
    fill(
      marks,
      met &&
        moves &&
        arrow &&
        drawLine(polyline([frame.pixel([0, 0]), dotOf(met).at]), "guide", rows.colours[met.kind]),
      arrow && lab.canEdit && svg("circle", { class: "grip", cx, cy, r: 0.95 * frame.em }),
      arrow && withArrows().map((j) => drawWeights(layout, weightsOf(j), share)),
      !moment.asking && drawCrosses(wrong.map((row) => dotOf(rows.byRow.get(row)))),
      met && drawRing(dotOf(met)),
      lab.state.goal === "beach" && rows.list.map(drawSituation),
    );
    describe(borders, weights[output], wrong);
  }

  /** For a newcomer, a row is the inputs that are on. */
  function drawSituation(row) {
    const [{ at, size }, names] = [dotOf(row), layout.run.input_names];
    const on = names.filter((_, column) => row.features[column] === 1);
    return label([at[0], at[1] - 2.6 * size], on.join(" + ") || t("neither"), "name");
  }

  const withArrows = () =>
    layout.rows.byClass && layout.rows.classes.length <= MOST_ARROWS
      ? [...layout.rows.classes.keys()]
      : [layout.output];

  function describe(borders, weights, wrong) {
    const { rows, run, arrow, view } = layout;
    const notes = [
      !borders &&
        (weights.slice(0, -1).some(Boolean)
          ? t("The boundary is out of view.")
          : t("No boundary yet: the weights are all 0.")),
      !view.equal && t("The axes have different scales, so there is no arrow."),
      arrow &&
        arrow.times !== 1 &&
        t("Arrows are drawn × {times}.", { times: rounded(arrow.times) }),
      run.settings.scaling !== "none" && t("It learns on scaled inputs."),
      rows.list.length < run.rows.count &&
        t("Rows drawn: {count} of {total}.", { count: rows.list.length, total: run.rows.count }),
    ];
    const summary = !lab.moment.asking
      ? t("The rows on a plane, and the boundary. Rows on the wrong side: {count}.", {
          count: wrong.length,
        })
      : t("The rows on a plane, and the boundary.");
    canvas.describe(summary, notes.filter(Boolean).join(" "));
  }

  function show(inMotion) {
    if (!canvas.size || lab.moment?.run.picture.kind !== "plane") return;
    if (lab.moment.run !== lab.run) return;
    layOut();
    scaleArrow(lab.moment);
    const key = [layout, lab.state.alpha, trying.place];
    if (!dots.key?.every((part, at) => part === key[at]))
      fill(dots, drawDots(layout.rows.list.map(dotOf), layout.rows.colours));
    dots.key = key;
    play(inMotion && lab.moment.moves);
  }

  return {
    node: canvas.node,
    show,
    withArrows,
    dotOf,
    get layout() {
      return layout;
    },
    /** Draw { weights } or { row, place } as a hand holds them, ahead of the server. */
    tryOut(held) {
      trying = held;
      show(false);
    },
    /** Keep the view as it is for the run of the present experiment. */
    keepView: () => (steady = lab.state.experiment),
  };
}
