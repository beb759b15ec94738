// Three dimensions, with the plane where the sum is 0. Dragging turns it.

import { svg } from "../dom.js";
import { t } from "../wording.js";
import { label, span } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { dotSize, drawCrosses, drawDots, drawLine, drawRing } from "./marks.js";
import { between, createMotion, phase } from "./motion.js";
import { clip, outline, polyline } from "./regions.js";
import { rowMet, rowsOf } from "./rows.js";

const AXES = [0, 1, 2];
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
  AXES.map((axis) => (bits >> axis) & 1 || -1),
);
const EDGES = CORNERS.flatMap((corner) =>
  AXES.filter((axis) => corner[axis] < 0).map((axis) => [corner, corner.with(axis, 1)]),
);

const dot = (one, other) => AXES.reduce((sum, axis) => sum + one[axis] * other[axis], 0);

/** Where slopes·x + level = 0 cuts the cube from −1 to 1. */
function cutCube(slopes, level) {
  const sizes = slopes.map(Math.abs);
  const steepest = sizes.indexOf(Math.max(...sizes));
  if (!slopes[steepest]) return [];
  const face = CORNERS.filter((corner) => corner[steepest] < 0);
  const square = [0, 1, 3, 2]
    .map((at) => face[at].with(steepest, 0))
    .map((corner) => corner.with(steepest, -(dot(slopes, corner) + level) / slopes[steepest]));
  return clip(
    clip(square, (corner) => 1 - corner[steepest]),
    (corner) => 1 + corner[steepest],
  );
}

/**
 * Three inputs are the three axes. Two inputs with products are lifted: the height is the products,
 * mixed as these weights mix them, so that the boundary is flat.
 */
function spaceOf(rows, names, weights) {
  const base = Math.min(2, rows.width);
  const upper = weights.slice(base, -1);
  const length = Math.hypot(...upper);
  const mix = upper.length === 1 ? [1] : upper.map((weight) => (length ? weight / length : 1));
  // Turned, if need be, so that the rows do not flip over when the weights change sign.
  const sign = mix.reduce((sum, share) => sum + share) < 0 ? -1 : 1;
  const heightOf = (values) => sign * mix.reduce((sum, share, at) => sum + share * values[at], 0);
  const places = rows.list.map(({ place, features }) => [...place, heightOf(features.slice(base))]);
  const ranges = AXES.map((axis) =>
    span(
      places.map((place) => place[axis]),
      rows.curved ? 0.08 : 0,
    ),
  );
  const [middle, half] = [1, -1].map((by) => ranges.map(([low, high]) => (high + by * low) / 2));
  const planeOf = (own) => {
    const slopes = [own[0], base > 1 ? own[1] : 0, heightOf(own.slice(base, -1))];
    return [slopes.map((slope, axis) => slope * half[axis]), dot(slopes, middle) + own.at(-1)];
  };
  return {
    names: [names[0], base > 1 ? names[1] : "", mix.length > 1 ? t("products") : names[base]],
    places: places.map((place) => place.map((value, axis) => (value - middle[axis]) / half[axis])),
    planeOf,
  };
}

export function mountSolid(box, lab) {
  const canvas = mountCanvas(box, () => show(false));
  const play = createMotion(draw);
  let [run, rows, turn, tilt] = [null, null, 0, 0];

  function draw(share) {
    const { moment, output } = lab;
    const { width, height, em } = canvas.size;
    const [before, after] = [moment.moves ? moment.step.before : moment.state, moment.state];
    const weights = between(before[output].floats, after[output].floats, phase(share, 0, 1));
    const { names, places, planeOf } = spaceOf(rows, run.input_names, weights);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const right = [-sin, cos, 0];
    const up = [-cos * Math.sin(tilt), -sin * Math.sin(tilt), Math.cos(tilt)];
    const eye = [cos * Math.cos(tilt), sin * Math.cos(tilt), Math.sin(tilt)];
    const scale = Math.min(width - 3 * em, height - 5 * em) / 3;
    const pixel = (place) => [
      width / 2 + scale * dot(place, right),
      height / 2 - scale * dot(place, up),
    ];
    const [slopes, level] = planeOf(weights);
    const dots = rows.list.map((row, at) => ({
      ...row,
      at: pixel(places[at]),
      size: dotSize(places.length, em) * (rows.curved ? 0.75 : 1),
      near: (dot(slopes, places[at]) + level) * dot(slopes, eye) >= 0,
    }));
    const sheet = (own, kind) => drawLine(outline(cutCube(...planeOf(own)).map(pixel)), kind);
    const wrong = new Set(moment.asking ? [] : (share < 1 ? before : after)[output].wrong);
    const met = rowMet(rows, moment);
    const pinned = !rows.curved && lab.pinned?.weights?.[output];
    // Two names stand by the near edges of the floor, and the third above the lid.
    const [x, y] = [Math.sign(cos) || 1, Math.sign(sin) || 1];
    const besides = [
      [0, 1.3 * y, -1.15],
      [1.3 * x, 0, -1.15],
      [0, 0, 1.55],
    ];
    canvas.draw(
      drawLine(EDGES.map((edge) => polyline(edge.map(pixel))).join(""), "axis"),
      besides.map((place, axis) => label(pixel(place), names[axis].slice(0, 16), "name")),
      drawDots(
        dots.filter(({ near }) => !near),
        rows.colours,
      ),
      pinned && sheet(pinned, "boundary pinned"),
      moment.moves && !rows.curved && sheet(before[output].floats, "boundary ghost"),
      !rows.byClass && sheet(weights, "sheet"),
      drawDots(
        dots.filter(({ near }) => near),
        rows.colours,
      ),
      drawCrosses(dots.filter(({ row }) => wrong.has(row))),
      met && svg("g", {}, drawRing(dots.find(({ row }) => row === met.row))),
    );
    canvas.describe(
      t("The rows in three dimensions, and the plane where the sum is 0."),
      rows.curved ? t("Lifted, the boundary is flat. Drag to turn.") : t("Drag to turn."),
    );
  }

  function show(inMotion) {
    if (!canvas.size || !lab.moment?.state[0].floats || lab.moment.run !== lab.run) return;
    rows = rowsOf(lab.run, lab.output);
    if (!rows.curved && rows.width < 3) return;
    if (run !== lab.run) {
      // From nearly edge on, the final plane is neither a sliver nor a curtain over the rows.
      const [w1, w2] = lab.run.kept[lab.output].floats;
      [run, turn, tilt] = rows.curved
        ? [lab.run, -1.1, 0.2]
        : [lab.run, Math.atan2(w2, w1) - 1.95, 0.3];
    }
    play(inMotion && lab.moment.moves);
  }

  canvas.node.addEventListener("pointerdown", ({ pointerId }) =>
    canvas.node.setPointerCapture(pointerId),
  );
  canvas.node.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
    if (!canvas.node.hasPointerCapture(pointerId)) return;
    turn -= movementX / 120;
    tilt = Math.max(0, Math.min(1.5, tilt + movementY / 120));
    show(false);
  });
  return { show };
}
