// Which part of the plane to show, and how long to draw the arrow.

import { frameOf, roundDown, span } from "./axes.js";

// One scale would squash rows flatter than this, so they get two, and no arrow.
const FLATTEST = 12;
// To show the arrow at its true length, the view may grow by this much. A few rows can spare more.
const [GROWTH, GROWTH_FOR_A_FEW] = [1.4, 2.1];

const length = ([low, high]) => high - low;

/** { ranges, equal } for the rows' places and the arrows' tips, all as [x, y]. */
export function viewOf(places, tips, width) {
  const share = places.length <= 4 ? 0.55 : places.length <= 200 ? 0.1 : 0.03;
  const spans = (all, room) =>
    [0, 1].map((axis) =>
      span(
        all.map((each) => each[axis]),
        room,
      ),
    );
  const ranges = spans(places, share);
  if (width === 1)
    return { ranges: [ranges[0], ranges[0].map((_, end) => end * 1e-9)], equal: true };
  const [long, short] = ranges.map(length).sort((a, b) => b - a);
  const varies = [0, 1].every((axis) => places.some((place) => place[axis] !== places[0][axis]));
  if (varies && long > FLATTEST * short) return { ranges, equal: false };
  const corners = [0, 1].map((end) => ranges.map((range) => range[end]));
  const wider = spans([...corners, [0, 0], ...tips.map((tip) => tip.map((each) => 1.1 * each))], 0);
  const fits = wider.every(
    (range, axis) =>
      length(range) <= (places.length <= 4 ? GROWTH_FOR_A_FEW : GROWTH) * length(ranges[axis]),
  );
  return { ranges: fits ? wider : ranges, equal: true };
}

export const frameFor = (size, { ranges, equal }) => frameOf(size, ...ranges, { equal });

/** The largest multiple of these weights that stays in the frame when drawn from `from`. */
function longestFit({ pixel, perUnit, width, height, em }, from, tips) {
  const [x, y] = pixel(from);
  const room = (along, forwards, backwards) => (along > 0 ? forwards : backwards) / Math.abs(along);
  const fits = tips.map(([w1, w2]) =>
    Math.min(
      w1 ? room(w1 * perUnit[0], width - em - x, x - em) : Infinity,
      w2 ? room(w2 * perUnit[1], y - em, height - em - y) : Infinity,
    ),
  );
  return Math.min(...fits);
}

/** Where the arrow starts: at the origin if that leaves it room, and else in the middle. */
export function arrowStart(frame, tips) {
  const { left, right, top, bottom } = frame.edge;
  const middle = frame.value([(left + right) / 2, (top + bottom) / 2]);
  const [x, y] = frame.pixel([0, 0]);
  const inView = x > left && x < right && y > top && y < bottom;
  const roomy = longestFit(frame, [0, 0], tips) >= 0.3 * longestFit(frame, middle, tips);
  return inView && roomy ? [0, 0] : middle;
}

/**
 * By what the arrow is stretched. At 1/η a change is as long as the row that made it. The arrow is
 * drawn shorter once the tips `soFar` outgrow the frame, and longer if `all` of them stay tiny.
 */
export function arrowTimes(frame, from, { all, soFar }, rate) {
  const [fitOfAll, fitSoFar] = [all, soFar].map((tips) => longestFit(frame, from, tips));
  const natural = roundDown(1 / rate);
  if (fitOfAll > 4 * natural && fitOfAll < Infinity) return roundDown(fitOfAll / 2);
  // One length for the whole run is easier to follow, unless the first steps would be tiny.
  const fit = fitOfAll > natural / 3 ? fitOfAll : fitSoFar;
  // At a half, the tips of a gate's weights would lie right on its rows.
  return fit >= natural ? natural : roundDown(fit, [7, 4, 2]) || 1;
}
