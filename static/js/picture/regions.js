// Where each of several sums is the largest, as SVG paths.

/**
 * The part of a convex polygon where `lead(corner)` is above 0, or with `orEqual` at least 0.
 * A corner is a list of numbers that all vary evenly along a side. A side made by the cut starts
 * at a corner whose `cut` is this `mark`.
 */
export function clip(polygon, lead, { orEqual = true, mark } = {}) {
  const inside = (by) => by > 0 || (orEqual && by === 0);
  const kept = [];
  polygon.forEach((here, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const [from, to] = [lead(here), lead(next)];
    if (inside(from)) kept.push(here);
    if (inside(from) === inside(to)) return;
    const crossing = here.map((value, i) => value + ((next[i] - value) * from) / (from - to));
    kept.push(Object.assign(crossing, { cut: inside(from) ? mark : here.cut }));
  });
  return kept;
}

const place = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const polyline = (corners) => (corners.length ? `M${corners.map(place).join("L")}` : "");
export const outline = (corners) => (corners.length ? `${polyline(corners)}Z` : "");

/**
 * { fills, borders }: a path for each sum's region, and one for the borders between them. The first
 * among equals wins. `sumsAt` takes a pixel. Sums that are linear need only one cell, and come out
 * exact. A curve is followed through cells of `cellSize` pixels.
 */
export function regions({ width, height }, sumsAt, cellSize = Infinity) {
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.ceil(side / cellSize)));
  const cornersAt = (row) =>
    Array.from({ length: columns + 1 }, (_, column) => {
      const pixel = [(width * column) / columns, (height * row) / rows];
      const sums = sumsAt(pixel);
      return Object.assign([...pixel, ...sums], { winner: sums.indexOf(Math.max(...sums)) });
    });
  let above = cornersAt(0);
  const fills = above[0].slice(2).map(() => "");
  let borders = "";

  function divide(cell) {
    for (const j of fills.keys()) {
      let part = cell;
      for (const k of fills.keys()) {
        const lead = (corner) => corner[2 + j] - corner[2 + k];
        if (k !== j) part = clip(part, lead, { orEqual: k > j, mark: k < j });
      }
      fills[j] += outline(part);
      for (const [at, corner] of part.entries())
        if (corner.cut) borders += polyline([corner, part[(at + 1) % part.length]]);
    }
  }

  for (let row = 1; row <= rows; row++) {
    const below = cornersAt(row);
    const between = (from, to) => [above[from], above[to], below[to], below[from]];
    const isPlain = (from, to) =>
      between(from, to).every(({ winner }) => winner === above[from].winner);
    for (let from = 0, to = 1; from < columns; from = to++) {
      if (!isPlain(from, to)) {
        divide(between(from, to));
        continue;
      }
      while (to < columns && isPlain(to, to + 1)) to++; // plain cells side by side make one
      if (above[from].winner >= 0) fills[above[from].winner] += outline(between(from, to));
    }
    above = below;
  }
  return { fills, borders };
}
