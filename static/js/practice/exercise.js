// The form in which a student copies out an exercise from their own course.

import { byId, el, fill } from "../dom.js";
import { headLine, line, rowHead } from "../tables.js";
import { settingOf, showSettings } from "./settings.js";

const SUBSCRIPTS = "₁₂₃₄₅₆"; // one for each input that there is room for

const RESHAPE = {
  "add-row": ({ inputs, targets, weights }) => [
    inputs.push(weights.map(() => "0")),
    targets.push(0),
  ],
  "drop-row": ({ inputs, targets }) => inputs.length > 1 && [inputs.pop(), targets.pop()],
  "add-input": ({ inputs, weights }) =>
    weights.length < SUBSCRIPTS.length && [...inputs, weights].forEach((row) => row.push("0")),
  "drop-input": ({ inputs, weights }) =>
    weights.length > 1 && [...inputs, weights].forEach((row) => row.pop()),
};

export const numbered = (letter, { weights }) =>
  weights.map((_, place) => letter + SUBSCRIPTS[place]);
export const outputsOf = ({ coding }) => (coding === "0/1" ? ["0", "1"] : ["−1", "+1"]);

const field = (holder, key, label) =>
  el("input", {
    value: holder[key],
    "aria-label": label,
    autocomplete: "off",
    oninput: ({ target }) => (holder[key] = target.value),
  });

function targetField(experiment, row) {
  const options = outputsOf(experiment).map((text, fires) =>
    el("option", { value: fires, selected: experiment.targets[row] === fires }, text),
  );
  const oninput = ({ target }) => (experiment.targets[row] = Number(target.value));
  return el("select", { "aria-label": `target, row ${row + 1}`, oninput }, options);
}

function tables(experiment) {
  const [xs, ws] = ["x", "w"].map((letter) => numbered(letter, experiment));
  const rows = experiment.inputs.map((inputs, row) =>
    line([
      rowHead(`Row ${row + 1}`),
      ...xs.map((name, place) => field(inputs, place, `${name}, row ${row + 1}`)),
      targetField(experiment, row),
    ]),
  );
  const start = line([
    rowHead("Start"),
    ...ws.map((name, place) => field(experiment.weights, place, `${name} at the start`)),
    field(experiment, "bias", "b at the start"),
  ]);
  return [
    el("table", {}, headLine([el("td"), ...xs, "target"]), rows),
    el("table", {}, headLine([el("td"), ...ws, "b"]), start),
  ];
}

/** Gives `show(experiment)`. The form edits that in place, and then calls `onEdit({ rebuild })`. */
export function mountExercise(onEdit) {
  const form = byId("exercise");
  let experiment = null;

  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.change) return;
    RESHAPE[target.dataset.change](experiment);
    onEdit({ rebuild: true });
  });
  form.addEventListener("input", ({ target }) => {
    const book = target.id === "book" && target.value && JSON.parse(target.value);
    Object.assign(experiment, book, target.name && settingOf(target));
    if (target.name) byId("book").value = "";
    onEdit({ rebuild: Boolean(book) || target.name === "coding" });
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  return function show(given) {
    experiment = given;
    showSettings(form, experiment);
    fill(byId("own-rows"), tables(experiment));
  };
}
