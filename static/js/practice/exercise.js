// The form in which a student copies out an exercise from their own course.

import { byId, el, fill } from "../dom.js";
import { headLine, line, rowHead } from "../tables.js";
import { t } from "../wording.js";
import { settingOf, showSettings } from "./settings.js";

const SUBSCRIPTS = "₁₂₃₄₅₆"; // one for each input that there is room for

const columns = ({ inputs, weights }, change) => ({
  inputs: inputs.map(change),
  weights: change(weights),
});
const withoutLast = (list) => (list.length > 1 ? list.slice(0, -1) : list);

const RESHAPE = {
  "add-row": ({ inputs, targets, weights }) => ({
    inputs: [...inputs, weights.map(() => "0")],
    targets: [...targets, 0],
  }),
  "drop-row": ({ inputs, targets }) => ({
    inputs: withoutLast(inputs),
    targets: withoutLast(targets),
  }),
  "add-input": (experiment) =>
    columns(experiment, (row) => [...row, "0"].slice(0, SUBSCRIPTS.length)),
  "drop-input": (experiment) => columns(experiment, withoutLast),
};

export const numbered = (letter, { weights }) =>
  weights.map((_, place) => letter + SUBSCRIPTS[place]);
export const outputsOf = ({ coding }) => (coding === "0/1" ? ["0", "1"] : ["−1", "+1"]);

const field = (value, label) => el("input", { value, "aria-label": label, autocomplete: "off" });
const inRow = (name, at) => t("{name}, row {row}", { name, row: at + 1 });

function targetField(experiment, at) {
  const options = outputsOf(experiment).map((text, fires) =>
    el("option", { value: fires, selected: experiment.targets[at] === fires }, text),
  );
  return el("select", { "aria-label": inRow(t("target"), at) }, options);
}

function tables(experiment) {
  const [xs, ws] = [numbered("x", experiment), [...numbered("w", experiment), "b"]];
  const rows = experiment.inputs.map((inputs, at) =>
    line([
      rowHead(t("Row {row}", { row: at + 1 })),
      ...xs.map((name, place) => field(inputs[place], inRow(name, at))),
      targetField(experiment, at),
    ]),
  );
  const start = [...experiment.weights, experiment.bias].map((value, place) =>
    field(value, t("{name} at the start", { name: ws[place] })),
  );
  return [
    el("table", {}, headLine([el("td"), ...xs, t("target")]), rows),
    el("table", {}, headLine([el("td"), ...ws]), line([rowHead(t("Start")), ...start])),
  ];
}

function readTables() {
  const rows = [...byId("own-rows").querySelectorAll("tr:has(input)")].map((row) =>
    [...row.querySelectorAll("input, select")].map((each) => each.value),
  );
  const start = rows.pop();
  return {
    inputs: rows.map((row) => row.slice(0, -1)),
    targets: rows.map((row) => Number(row.at(-1))),
    weights: start.slice(0, -1),
    bias: start.at(-1),
  };
}

/** Gives `show(experiment, afresh)`. An edit calls `onEdit` with the keys that it changes. */
export function mountExercise(onEdit) {
  const form = byId("exercise");
  const book = byId("book");
  let shape = null;

  form.addEventListener("click", ({ target }) => {
    if (target.dataset.change) onEdit(RESHAPE[target.dataset.change](readTables()));
  });
  form.addEventListener("input", ({ target }) => {
    if (target === book) return onEdit(JSON.parse(book.value || "{}"));
    if (target.name) book.value = "";
    onEdit(target.name ? settingOf(target) : readTables());
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  return function show(experiment, afresh) {
    const before = shape;
    shape = String([experiment.inputs.length, experiment.weights.length, experiment.coding]);
    showSettings(form, experiment);
    // New fields would take the focus from the one being typed in.
    if (afresh || shape !== before) fill(byId("own-rows"), tables(experiment));
    if (afresh) book.value = "";
  };
}
