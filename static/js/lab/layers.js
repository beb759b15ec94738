// XOR from three perceptrons in two layers.

import { channel } from "../api.js";
import { draw } from "../charts.js";
import { fill } from "../dom.js";
import { BIAS_NODE, drawNetwork } from "../network.js";
import { line, sections } from "../tables.js";

const COLUMNS = ["x₁", "x₂", "OR", "NAND", "AND of those: XOR"];

export function layers(lab) {
  const ask = channel(lab.$("[data-panel=layers]"));
  lab.$("[data-one-layer]").addEventListener("click", () => lab.look({ layers: undefined }));

  async function build(experiment) {
    const built = await ask("api/layers", experiment);
    if (!built) return;
    const gates = [...built.hidden, built.output].map((wires, which) => ({
      name: ["OR", "NAND", "AND"][which],
      wires,
      colour: built.colours[which],
    }));
    const summary = gates
      .map(({ name, wires }) => `${name} has weights and bias ${wires.shown.join(", ")}.`)
      .join(" ");
    drawNetwork(
      lab.$("[data-layers-network]"),
      [[{ name: "x₁" }, { name: "x₂" }, BIAS_NODE], [gates[0], gates[1], BIAS_NODE], [gates[2]]],
      summary,
    );
    fill(
      lab.$("[data-layers-rows]"),
      sections(
        COLUMNS,
        built.rows.map((row) => line(row)),
      ),
    );
    for (const [name, figure] of Object.entries(built.figures))
      draw(lab.$(`[data-chart=${name}]`), figure);
  }

  return {
    fill(state) {
      lab.root.toggleAttribute("data-layers", Boolean(state.layers));
      if (state.layers) build(state.experiment);
    },
  };
}
