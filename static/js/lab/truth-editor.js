// /logic's ways to change the table's shape, and typed logic.

import { say } from "../dom.js";
import { t } from "../wording.js";
import { withoutExample } from "./own-settings.js";
import { editTable, tableOf } from "./truth-table.js";

const AROUND_THE_CARET = 18;
const NO_TABLE = {
  inputs: undefined,
  targets: undefined,
  input_names: undefined,
  output_names: undefined,
};

function withoutLastInput({ inputs, targets }) {
  const keys = inputs.map((row) => row.slice(0, -1).join());
  const first = (_, row) => keys.indexOf(keys[row]) === row;
  return {
    inputs: inputs.filter(first).map((row) => row.slice(0, -1)),
    targets: targets.filter(first),
    products: undefined,
  };
}

const EDITS = {
  "add-input": ({ inputs, targets }) => ({
    inputs: inputs.flatMap((row) => [
      [...row, 1],
      [...row, 0],
    ]),
    targets: targets.flatMap((row) => [row, row]),
    products: undefined,
  }),
  "remove-input": withoutLastInput,
  "add-output": ({ targets }) => ({ targets: targets.map((row) => [...row, 0]) }),
  "remove-output": ({ targets }) => ({ targets: targets.map((row) => row.slice(0, -1)) }),
  "add-row": ({ inputs, targets }) => ({
    inputs: [...inputs, inputs[0].map(() => 0)],
    targets: [...targets, targets[0].map(() => 0)],
  }),
  "remove-row": ({ inputs, targets }) => ({
    inputs: inputs.slice(0, -1),
    targets: targets.slice(0, -1),
  }),
};

export function truthEditor(lab) {
  const logic = lab.$("[name=logic]");
  const caret = lab.$(".caret");
  const LABEL = lab.$("[data-logic-label]").textContent;
  const buttons = [...lab.root.querySelectorAll("[data-edit]")];
  const { mostInputs, mostOutputs } = lab.root.dataset;

  for (const button of buttons) {
    button.addEventListener("click", () =>
      editTable(lab, EDITS[button.dataset.edit](tableOf(lab))),
    );
  }
  logic.addEventListener("input", () => {
    if (!logic.value.trim() && tableOf(lab)) return editTable(lab, {});
    // An example's starting weights were chosen for its own rows.
    const fresh = { ...withoutExample(lab, ["weights", "bias"]), ...NO_TABLE, products: undefined };
    lab.edit({ ...fresh, logic: logic.value }, { typed: true, also: { example: undefined } });
  });

  function enableButtons() {
    const table = tableOf(lab);
    const size = table && {
      input: table.inputs[0].length,
      output: table.targets[0].length,
      row: table.inputs.length,
    };
    const most = { input: mostInputs, output: mostOutputs, row: 2 ** mostInputs };
    for (const button of buttons) {
      const [verb, part] = button.dataset.edit.split("-");
      button.disabled = !table || (verb === "add" ? size[part] >= most[part] : size[part] <= 1);
    }
  }

  return {
    fill({ experiment }) {
      // Logic that the table has since left behind stays in the box, for it was typed.
      if (experiment.logic !== undefined && logic.value !== experiment.logic)
        logic.value = experiment.logic;
      lab.$("[data-logic-label]").textContent =
        logic.value && experiment.logic === undefined ? t("Typed logic, not in use now") : LABEL;
      enableButtons();
    },
    report() {
      say(caret, null);
      enableButtons();
    },
    refused({ line, column }) {
      const start = Math.max(0, column - AROUND_THE_CARET);
      const text =
        line && logic.value.split("\n")[line - 1]?.slice(start, column + AROUND_THE_CARET);
      say(caret, text && `${text}\n${"▲".padStart(column - start)}`);
    },
  };
}
