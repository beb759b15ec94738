// The starting weights: zeros, drawn with a seed, or typed over either.

import { el, fill } from "../dom.js";

export const newSeed = () => 1 + Math.floor(Math.random() * 9999);

const resized = (list, length, make) => Array.from({ length }, (_, index) => make(list?.[index]));

export function startingWeights(lab) {
  const grid = lab.$("[data-start-grid]");

  for (const button of lab.root.querySelectorAll("[data-start]")) {
    const random = button.dataset.start === "random";
    button.addEventListener("click", () =>
      lab.edit({ weights: undefined, bias: undefined, start: random ? "random" : undefined, ...(random && { seed: newSeed() }) }));
  }

  grid.addEventListener("input", () => {
    const rows = [...grid.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("input")].map((field) => field.value));
    const typed = { weights: rows.map((row) => row.slice(0, -1)), bias: rows.map((row) => row.at(-1)) };
    lab.edit({ ...typed, start: undefined }, { typed: true });
  });

  return {
    report({ start, input_names: inputs, output_names: outputs }) {
      if (grid.contains(document.activeElement)) return;
      const names = [...inputs, "bias"];
      const row = ({ weights, bias }, which) => el("tr", {},
        el("th", { scope: "row" }, outputs[which]),
        [...weights, bias].map((value, column) =>
          el("td", {}, el("input", { value, autocomplete: "off", "aria-label": `${outputs[which]}: starting weight of ${names[column]}` }))));
      fill(grid, el("table", {},
        el("thead", {}, el("tr", {}, el("td"), names.map((name) => el("th", { scope: "col" }, name)))),
        el("tbody", {}, start.map(row))));
    },
    /** When the data gains or loses a column, the typed weights follow it. */
    refused({ outputs, inputs }) {
      if (!outputs) return;
      const { weights, bias } = lab.state.experiment;
      const orZero = (value) => value ?? "0";
      lab.edit({
        weights: weights ? resized(weights, outputs, (row) => resized(row, inputs, orZero)) : undefined,
        bias: bias == null ? undefined : resized([bias].flat(), outputs, orZero),
      });
    },
  };
}
