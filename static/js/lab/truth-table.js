// A truth table as the page edits it: { inputs, targets, input_names?, output_names? }.

import { inputNames } from "./names.js";

/** The server lists a run's targets output by output. */
export const targetsByRow = ({ inputs, targets }) =>
  inputs.map((_, row) => targets.map((column) => column[row]));

/** The experiment's own table, or the one that the server made from its logic. */
export function tableOf(lab) {
  const { inputs, targets, input_names, output_names, logic } = lab.state.experiment;
  if (inputs && targets)
    return { inputs, targets: targets.map((row) => [row].flat()), input_names, output_names };
  if (logic === undefined || lab.run?.experiment.logic !== logic) return null;
  const { rows } = lab.run;
  const { given } = inputNames(lab.run);
  return {
    inputs: rows.inputs.map((row) => row.slice(0, given.length)),
    targets: targetsByRow(rows),
    input_names: given,
    output_names: lab.run.output_names,
  };
}

/** Make a changed table the experiment's data, in place of any typed logic. */
export const editTable = (lab, changes, options) =>
  lab.edit({ ...tableOf(lab), logic: undefined, ...changes }, options);
