// The run's network at this step.

import { fill } from "../dom.js";
import { BIAS_NODE, drawNetwork } from "../network.js";
import { weightsOf } from "./names.js";

const LONGEST_PAIR = 12;

export function diagram(lab) {
  return {
    frame({ step, states, asking, last }) {
      const { input_names: names, output_names: outputs, colours, rule } = lab.run;
      const own = states[lab.output];
      const row = step?.inputs && !last ? step : null;
      const inputs = own.shown
        .slice(0, -1)
        .map((weight, column) =>
          weight === "…" ? { name: "…" } : { name: names[column], value: row?.inputs[column] },
        );
      const units = states.map((state, which) => {
        // The output came from the weights before the step, so a wire that moved shows both.
        const before = row?.outputs[which].before.labels ?? state.labels;
        const both = (now, at) =>
          now === before[at] || now.length + before[at].length > LONGEST_PAIR
            ? now
            : `${before[at]} → ${now}`;
        const wires = { ...state, labels: state.labels.map(both) };
        const result = row && (asking ? "?" : row.outputs[which].output);
        return {
          name: outputs[which],
          colour: colours[which],
          wires,
          faint: which !== lab.output,
          result,
          lit: result === rule.codes[1],
        };
      });
      drawNetwork(
        lab.$("[data-network]"),
        [[...inputs, BIAS_NODE], units],
        `${outputs[lab.output]} has ${weightsOf(own)}.`,
      );
      const fires = lab.run.verdicts.length > 0; // real values have no threshold
      fill(lab.$("[data-threshold]"), fires && `${outputs[lab.output]} ${own.threshold}`);
    },
  };
}
