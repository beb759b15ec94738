// The starting weights: zeros, drawn with a seed, or typed over either.

import { el, fill } from "../dom.js";
import { line, rowHead, sections } from "../tables.js";
import { t } from "../wording.js";
import { asThreshold, negated, startingFrom } from "./names.js";

export const newSeed = () => 1 + Math.floor(Math.random() * 9999);

const resized = (list, length, make) => Array.from({ length }, (_, index) => make(list?.[index]));

export function startingWeights(lab) {
  const grid = lab.$("[data-start-grid]");
  // What the grid last sent. It outlasts a column that goes and comes back while logic is typed.
  let typed = null;
  let fitted = null;
  const inNotation = (row) => (asThreshold(lab.run) ? row.with(-1, negated(row.at(-1))) : row);

  for (const button of lab.root.querySelectorAll("[data-start]")) {
    const random = button.dataset.start === "random";
    button.addEventListener("click", () =>
      lab.edit({
        weights: undefined,
        bias: undefined,
        start: random ? "random" : undefined,
        ...(random && { seed: newSeed() }),
      }),
    );
  }

  grid.addEventListener("input", () => {
    const rows = [...grid.querySelectorAll("tbody tr")].map((row) =>
      [...row.querySelectorAll("input")].map((field) => field.value),
    );
    typed = startingFrom(rows.map(inNotation));
    fitted = typed.weights;
    lab.edit(typed, { typed: true });
  });

  return {
    report({ start_weights, input_names: inputs, output_names: outputs, experiment }) {
      if (!lab.stage.isOpen("settings")) return;
      if (grid.contains(document.activeElement) && experiment.weights === typed?.weights) return;
      const focusAt = [...grid.querySelectorAll("input")].indexOf(document.activeElement);
      const names = [...inputs, asThreshold(lab.run) ? "θ" : t("bias")];
      const field = (value, column, which) =>
        el("input", {
          value,
          autocomplete: "off",
          "aria-label": t("{output}: starting weight of {input}", {
            output: outputs[which],
            input: names[column],
          }),
        });
      const { weights: start, bias } = start_weights;
      const row = (weights, which) =>
        line([
          rowHead(outputs[which]),
          ...inNotation([...weights, bias[which]]).map((value, column) =>
            field(value, column, which),
          ),
        ]);
      fill(grid, el("table", {}, sections([el("td"), ...names], start.map(row))));
      grid.querySelectorAll("input")[focusAt]?.focus();
    },
    /** When the data gains or loses a column, the typed weights follow it. */
    refused({ outputs, inputs }) {
      if (!outputs) return;
      const { experiment } = lab.state;
      const { weights, bias } = experiment.weights === fitted ? (typed ?? experiment) : experiment;
      const orZero = (value) => value ?? "0";
      if (weights !== typed?.weights) typed = null;
      fitted =
        weights &&
        resized(Array.isArray(weights[0]) ? weights : [weights], outputs, (row) =>
          resized(row, inputs, orZero),
        );
      const biases = bias == null ? undefined : resized([bias].flat(), outputs, orZero);
      lab.edit({ weights: fitted, bias: biases }, { quietly: true, step: lab.store.step });
    },
  };
}
