// What the parts of the board call a run's inputs and weights.

/** The names of a run's inputs: those that were given, and the products added after them. */
export function inputNames({ input_names: names, experiment }) {
  const given = names.length - (experiment.products?.length ?? 0);
  return { given: names.slice(0, given), products: names.slice(given) };
}

export const weightsOf = ({ shown }) =>
  `w = (${shown.slice(0, -1).join(", ")}), b = ${shown.at(-1)}`;
