// The run's network at this step.

import { biasNode, drawNetwork } from "../network.js";
import { t } from "../wording.js";
import { asThreshold, weightsOf } from "./names.js";

const LONGEST_PAIR = 12;

export function mountDiagram(box, lab) {
  /** The row that goes through the network: the step's, or the one that is set by hand. */
  function rowInIt({ step, state, asking, showsKept, run }) {
    if (step?.inputs && !showsKept)
      return {
        inputs: step.inputs,
        outputs: step.outputs.map(({ output, sum }) => (asking ? "?" : (output ?? sum))),
      };
    const row = lab.state.dials && !step && state[0].rows?.find(({ row }) => row === lab.state.row);
    return row ? { inputs: run.rows.inputs[row.row], outputs: [row.output] } : null;
  }

  function show() {
    const { step, state, moves, run } = lab.moment;
    const row = rowInIt(lab.moment);
    const inputs = state[lab.output].shown.slice(0, -1).map((weight, column) => {
      const value = row?.inputs[column];
      return weight === "…"
        ? { name: "…" }
        : { name: run.input_names[column], value, lit: value === "1" };
    });
    const units = state.map((own, j) => {
      // The output came from the weights before the step, so a wire that moved shows both.
      const before = moves ? step.before[j].labels : own.labels;
      const labels = own.labels.map((now, at) =>
        now === before[at] || now.length + before[at].length > LONGEST_PAIR
          ? now
          : `${before[at]} → ${now}`,
      );
      return {
        name: run.output_names[j],
        colour: state.length > 1 ? run.colours[j] : "var(--accent)",
        wires: { ...own, labels },
        faint: j !== lab.output,
        result: row?.outputs[j],
        lit: row?.outputs[j] === run.rule.codes[1],
        note: asThreshold(run) && j === lab.output && `θ = ${labels.at(-1)}`,
      };
    });
    const about = {
      output: run.output_names[lab.output],
      weights: weightsOf(run, state[lab.output]),
    };
    drawNetwork(
      box,
      [asThreshold(run) ? inputs : [...inputs, biasNode()], units],
      t("The network. {output} has {weights}.", about),
    );
  }

  return { show };
}
