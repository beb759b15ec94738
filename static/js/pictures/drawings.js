// An experiment's `drawings`, and changes to them. docs/pictures.md describes their form.

import { drawingOf, inkOf, isDrawing } from "../pad.js";

export const NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The classes of a state's drawings. It throws at those of a link that cannot be shown. */
export function classesOf({ experiment: { drawings } }) {
  return (drawings?.classes ?? []).map(({ name, pictures = [], tests = [] }) => {
    if (
      typeof name !== "string" ||
      ![...pictures, ...tests].every((each) => isDrawing(each, drawings.side))
    )
      throw new TypeError("These are not drawings.");
    return { name, pictures };
  });
}

export const withClass = (drawings, label, changes) => ({
  ...drawings,
  classes: drawings.classes.map((each, at) => (at === label ? { ...each, ...changes } : each)),
});

export const withPicture = (drawings, label, picture) =>
  withClass(drawings, label, { pictures: [...(drawings.classes[label].pictures ?? []), picture] });

/** A drawing on another grid. Each new pixel gets the mean of the ink that it covers. */
export function resized(drawing, side) {
  const [ink, from] = [inkOf(drawing), Math.sqrt(drawing.length)];
  const ratio = from / side;
  const share = (old, now) =>
    Math.max(0, Math.min(old + 1, (now + 1) * ratio) - Math.max(old, now * ratio)) / ratio;
  const sums = Array(side * side).fill(0);
  ink.forEach((x, at) => {
    for (let to = 0; x && to < sums.length; to++)
      sums[to] +=
        x * share(at % from, to % side) * share(Math.floor(at / from), Math.floor(to / side));
  });
  // A thin stroke would fade away on a coarse grid.
  const darkest = Math.max(...sums) || 1;
  return drawingOf(sums.map((sum) => sum / darkest));
}

export function onGrid(drawings, side) {
  const all = (pictures) => pictures?.map((picture) => resized(picture, side));
  const classes = drawings.classes.map((each) => ({
    ...each,
    pictures: all(each.pictures),
    tests: all(each.tests),
  }));
  return { side, classes };
}
