// One perceptron set by hand. state: { inputs, weights, threshold, reading?, goal? }.

import { channel } from "./api.js";
import { colour, ring } from "./chart-theme.js";
import { draw } from "./charts.js";
import { announce, el, fill, say } from "./dom.js";
import { BIAS_NODE, drawNetwork } from "./network.js";
import { line, sections } from "./tables.js";

const FIRST = { inputs: [1, 1], weights: [1, 1], threshold: 1.5 };

export function mountNeuron(root, { onChange }) {
  const $ = (selector) => root.querySelector(selector);
  const all = (name) => [...root.querySelectorAll(`[name=${name}]`)];
  const ask = channel(root);
  let state = FIRST;

  function show(told) {
    const row = told.rows[told.row];
    const asBias = state.reading === "bias";
    const inputs = told.names.map((name, index) => ({
      name,
      value: String(row.inputs[index]),
      lit: row.inputs[index] === 1,
    }));
    const unit = {
      name: "y",
      result: String(row.output),
      lit: row.output === 1,
      colour: colour("--output"),
      wires: told,
      note: told.test,
    };
    drawNetwork(
      $(".network"),
      [asBias ? [...inputs, BIAS_NODE] : inputs, [unit]],
      told.lines.join(" "),
    );
    [...told.labels.slice(0, 2), told.threshold].forEach(
      (text, index) => (root.querySelectorAll(".dial span")[index].textContent = text),
    );
    fill(
      $("[data-neuron-lines]"),
      told.lines.map((text) => el("p", {}, text)),
    );
    say($("[data-neuron-result]"), told.result);
    const heads = [...told.names, "sum", "y", ...(state.goal ? ["target"] : [])];
    const cells = ({ inputs, sum, output, target }) => [
      ...inputs,
      sum,
      output,
      ...(state.goal ? [`${target} ${output === target ? "✓" : "✗"}`] : []),
    ];
    const marks = (each) => ({
      "aria-current": each === row && "true",
      class: each.output !== each.target && "mistake",
    });
    fill(
      $("table"),
      sections(
        heads,
        told.rows.map((each) => line(cells(each), marks(each))),
      ),
    );
    const { data, layout } = told.figure;
    draw($(".chart"), {
      data,
      layout: { ...layout, shapes: [...layout.shapes, ring(row.inputs)] },
    });
    announce([...told.lines, told.result ?? ""].join(" "));
  }

  async function update() {
    const told = await ask("api/neuron", state);
    if (told) show(told);
  }

  root.addEventListener("input", () => {
    state = {
      ...state,
      inputs: all("input").map((box) => Number(box.checked)),
      weights: all("weight").map((slider) => Number(slider.value)),
      threshold: Number($("[name=threshold]").value),
      reading: $("[name=reading]").checked ? "bias" : "threshold",
    };
    onChange(state);
    update();
  });

  return {
    async load(given) {
      state = given ?? FIRST;
      all("input").forEach((box, index) => (box.checked = state.inputs[index] === 1));
      all("weight").forEach((slider, index) => (slider.value = state.weights[index]));
      $("[name=threshold]").value = state.threshold;
      $("[name=reading]").checked = state.reading === "bias";
      onChange(state, { quietly: true });
      await update();
    },
  };
}
