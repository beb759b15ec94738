// From numbers to pixels and back, and the axes that show how.

import { svg } from "../dom.js";
import { rounded } from "../wording.js";

/** The largest of 1, 2, 5, 10, 20… that is at most this. `steps` may stand for the 5 and 2. */
export function roundDown(size, steps = [5, 2]) {
  const unit = 10 ** Math.floor(Math.log10(size));
  return unit * (steps.find((each) => each * unit <= size) ?? 1);
}

/** [low, high] of some numbers, widened on each side by a share of its length. */
export function span(values, share = 0) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = Math.max(high > low ? (high - low) * share : 1, Math.abs(high) / 1e9);
  return [low - room, high + room];
}

/**
 * A frame that fits the ranges `across` and `up` into a canvas, clear of the buttons on its edges.
 * With `equal`, a unit is as long on both axes, so that angles are true. A `bare` canvas has no
 * buttons.
 */
export function frameOf({ width, height, em }, across, up, { equal, left = 1.5, bare } = {}) {
  const [top, bottom] = bare ? [0, 1.5] : [Math.max(2.4, 46 / em), 3.4];
  const edge = {
    left: left * em,
    right: width - 1.5 * em,
    top: top * em,
    bottom: height - bottom * em,
  };
  const scales = [
    Math.max(1, edge.right - edge.left) / (across[1] - across[0]),
    Math.max(1, edge.bottom - edge.top) / (up[1] - up[0]),
  ];
  const [perX, perY] = equal ? scales.fill(Math.min(...scales)) : scales;
  const [middleX, middleY] = [(across[0] + across[1]) / 2, (up[0] + up[1]) / 2];
  const [centreX, centreY] = [(edge.left + edge.right) / 2, (edge.top + edge.bottom) / 2];
  return {
    width,
    height,
    em,
    edge,
    perUnit: [perX, perY],
    pixel: ([x, y]) => [centreX + (x - middleX) * perX, centreY - (y - middleY) * perY],
    value: ([x, y]) => [middleX + (x - centreX) / perX, middleY - (y - centreY) / perY],
  };
}

const AS_IT_IS = { centre: 0, spread: 1 };

/** Round values along one axis, each with its pixel. */
function ticksOf(frame, axis, { centre = 0, spread = 1, least = 0 }) {
  const ends = [
    [0, frame.height],
    [frame.width, 0],
  ].map((corner) => centre + spread * frame.value(corner)[axis]);
  const apart = Math.max(least, roundDown((7 * frame.em * spread) / frame.perUnit[axis]));
  const first = Math.ceil(ends[0] / apart);
  const count = Math.min(60, Math.floor(ends[1] / apart) - first + 1) || 0;
  return Array.from({ length: count }, (_, at) => {
    const value = (first + at) * apart;
    const place = (value - centre) / spread;
    return { value, at: frame.pixel([place, place])[axis] };
  });
}

export const label = ([x, y], text, kind) => svg("text", { x, y, class: kind }, text);

/**
 * The grid, the two axes, their numbers and their names. An axis is { name, centre?, spread?,
 * least?, clear? }: its numbers are centre + spread × place, and at least `least` apart. Null has none.
 */
export function drawAxes(frame, across, up) {
  const { width, height, em, edge } = frame;
  const [xs, ys] = [across, up].map((axis, at) => (axis ? ticksOf(frame, at, axis) : []));
  const zero = frame.pixel(
    [across, up].map((axis) => {
      const { centre, spread } = { ...AS_IT_IS, ...axis };
      return -centre / spread;
    }),
  );
  // The numbers run along the axes, or along the edges where those are out of view.
  const x = zero[0] > 2.4 * em && zero[0] < edge.right - 3 * em ? zero[0] : null;
  const y = zero[1] > edge.top + 2 * em ? Math.min(zero[1], edge.bottom) : edge.bottom;
  const { clear = 0 } = across;
  const short = (name) => (name.length > 28 ? `${name.slice(0, 27)}…` : name);
  const lines = [
    ...xs.map(({ at }) => `M${at} 0V${height}`),
    ...ys.map(({ at }) => `M0 ${at}H${width}`),
  ];
  const side = (level) => [x ? x - (0.35 + clear) * em : 0.4 * em, level];
  return [
    svg("path", { class: "grid", d: lines.join("") }),
    svg("path", {
      class: "axis",
      d: `${up ? `M${zero[0]} 0V${height}` : ""}M0 ${zero[1]}H${width}`,
    }),
    xs
      .filter(({ at }) => at > em && at < width - em)
      .map(({ value, at }) =>
        label(
          [at === x ? at - (0.6 + clear) * em : at, y + (0.8 + clear) * em],
          rounded(value),
          "tick",
        ),
      ),
    ys
      .filter(({ at }) => at > edge.top + 1.6 * em && at < edge.bottom && Math.abs(at - y) > em)
      .map(({ value, at }) => label(side(at), rounded(value), x ? "tick end" : "tick start")),
    label([width - 0.6 * em, y - 0.8 * em], short(across.name), "name end of-axis"),
    up && label([(x ?? 0) + 0.4 * em, edge.top + 0.9 * em], short(up.name), "name start of-axis"),
  ];
}
