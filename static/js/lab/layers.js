// XOR from three perceptrons in two layers.

import { channel } from "../channel.js";
import { fill } from "../dom.js";
import { biasNode, drawNetwork } from "../network.js";
import { drawAxes, frameOf } from "../picture/axes.js";
import { mountCanvas } from "../picture/canvas.js";
import { TWO_COLOURS, dotSize, drawDots, drawLine } from "../picture/marks.js";
import { regions } from "../picture/regions.js";
import { heightAt } from "../picture/rows.js";
import { line, sections } from "../tables.js";
import { t } from "../wording.js";

const [INPUTS, GATES] = [
  ["x₁", "x₂"],
  ["OR", "NAND", "AND"],
];
const AROUND_THE_CORNERS = [-0.4, 1.4];

export function layers(lab) {
  const ask = channel(lab.$("[data-view=layers]"));
  const canvases = [...lab.root.querySelectorAll("[data-canvas=layer]")].map((box) =>
    mountCanvas(box, show),
  );
  let [asked, built] = [null, null];
  lab.$("[data-one-layer]").addEventListener("click", () => lab.look({ layers: undefined }));

  /** Layer 0 has two gates on the inputs, and layer 1 has one on their outputs. */
  function drawLayer(canvas, layer) {
    const frame = frameOf(canvas.size, AROUND_THE_CORNERS, AROUND_THE_CORNERS, {
      equal: true,
      bare: true,
    });
    const sides = (layer ? [2] : [0, 1]).map((gate) => ({
      colour: lab.setup.colours[gate],
      ...regions(frame, (pixel) => [0, heightAt(built.gates[gate].floats, frame.value(pixel))]),
    }));
    const dots = built.rows.map((row) => ({
      at: frame.pixel(row.slice(2 * layer)),
      kind: row.at(-1),
      size: dotSize(4, frame.em),
    }));
    canvas.draw(
      sides.map(({ fills }) => drawLine(fills[1], "region", TWO_COLOURS[1])),
      drawAxes(frame, ...(layer ? GATES : INPUTS).slice(0, 2).map((name) => ({ name, least: 1 }))),
      sides.map(({ borders, colour }) => drawLine(borders, "boundary", colour)),
      drawDots(dots, TWO_COLOURS),
    );
    canvas.describe(layer ? t("What the hidden layer sees.") : t("Two lines on the inputs."));
  }

  function show() {
    if (!built) return;
    const asThreshold = asked.notation === "threshold";
    const gates = built.gates.map((wires, at) => ({
      name: GATES[at],
      wires,
      colour: lab.setup.colours[at],
      note: asThreshold && `θ = ${wires.labels.at(-1)}`,
    }));
    const bias = asThreshold ? [] : [biasNode()];
    drawNetwork(
      lab.$("[data-layers-network]"),
      [[...INPUTS.map((name) => ({ name })), ...bias], [gates[0], gates[1], ...bias], [gates[2]]],
      gates.map(({ name, wires }) => `${name}: ${wires.shown.join(", ")}.`).join(" "),
    );
    fill(
      lab.$("[data-layers-rows]"),
      sections(
        [...INPUTS, ...GATES],
        built.rows.map((row) => line(row)),
      ),
    );
    canvases.forEach((canvas, layer) => canvas.size && drawLayer(canvas, layer));
  }

  return {
    async fill({ layers, experiment }) {
      lab.root.toggleAttribute("data-layers", Boolean(layers));
      if (!layers || experiment === asked) return;
      built = await ask("api/layers", (asked = experiment));
      show();
    },
  };
}
