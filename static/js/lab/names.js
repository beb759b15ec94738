// What the parts of the board call a run's inputs and weights.

import { vector } from "../wording.js";

/** The names of a run's inputs: those that were given, and the products added after them. */
export function inputNames({ input_names: names, experiment }) {
  const given = names.length - (experiment.products?.length ?? 0);
  return { given: names.slice(0, given), products: names.slice(given) };
}

export const asThreshold = (run) => run.settings.notation === "threshold";
export const lastSymbol = (run) => (asThreshold(run) ? "θ" : "b");

export const weightsOf = (run, { shown }) =>
  `w = ${vector(shown.slice(0, -1))}, ${lastSymbol(run)}\u00a0=\u00a0${shown.at(-1)}`;

/** A typed number with its sign turned. Text that is no number stays text, for the server to refuse. */
export function negated(text) {
  const [, sign, size] = String(text).match(/^\s*([-−–+]?)(.*)$/s);
  return (sign && sign !== "+") || !/[1-9]/.test(size) ? size : `-${size}`;
}

/** Rows of weights, each ending with its bias, as an experiment's start. */
export const startingFrom = (rows) => ({
  weights: rows.map((row) => row.slice(0, -1)),
  bias: rows.map((row) => row.at(-1)),
  start: undefined,
});
