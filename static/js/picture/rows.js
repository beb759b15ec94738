// A run's rows as the pictures see them: scaled as training saw them, each with its class.

import { TWO_COLOURS } from "./marks.js";

/** From the server's `picture`, for the output that is followed. */
export function rowsOf({ picture, input_names: names, colours }, output) {
  const { points, rows, targets, held, products, centre, spread, by_class: byClass } = picture;
  const scaled = (value, column) => (value - centre[column]) / spread[column];
  const width = points?.[0].length;
  const featuresOf = (given) =>
    [
      ...given,
      ...products.map((group) => group.reduce((product, column) => product * given[column], 1)),
    ].map(scaled);
  const givenAt = (place) =>
    place.slice(0, width).map((value, column) => centre[column] + value * spread[column]);
  const list = rows.map((row, at) => {
    const features = points && featuresOf(points[at]);
    return {
      row,
      features,
      place: features && [features[0], width > 1 ? features[1] : 0],
      kind: byClass ? targets.findIndex((column) => column[at]) : targets[output][at],
      held: held?.[at],
    };
  });
  return {
    list,
    byRow: new Map(list.map((each) => [each.row, each])),
    width,
    byClass,
    curved: products.length > 0,
    classes: picture.classes,
    colours: byClass ? colours : TWO_COLOURS,
    axis: (column) => ({ name: names[column], centre: centre[column], spread: spread[column] }),
    givenAt,
    placeOf: (given) => [scaled(given[0], 0), width > 1 ? scaled(given[1], 1) : 0],
    featuresAt: (place) => featuresOf(givenAt(place)),
  };
}

/** The height of the surface that weights make, the bias last. It is for drawing, not judging. */
export const heightAt = (weights, features) =>
  features.reduce((sum, value, column) => sum + weights[column] * value, weights.at(-1));

/** An output's weights over the run, from its chart: [{ epoch, weights }]. */
export function pathOf({ figures }, output) {
  const traces = figures.weights.data.filter(({ meta }) => meta.output === output);
  return traces[0].x.map((epoch, at) => ({ epoch, weights: traces.map(({ y }) => y[at]) }));
}

/** The row that a step is about, if there is one to point at. */
export const rowMet = (rows, { step, atRest }) => !atRest && rows.byRow.get(step?.row);
