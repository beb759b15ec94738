// /data's ways to give rows: typing, pasting, a file, or blobs; and the choice of columns.

import { channel } from "../api.js";
import { el, fill } from "../dom.js";
import { counted } from "../wording.js";
import { newSeed } from "./starting-weights.js";

// A text box grows sluggish past this, so it shows only the start of a larger table.
const LONGEST_EDITABLE = 300_000;
const SAMPLE_SETTINGS = ["shuffle", "scaling", "keep", "held_out"];
const NEW_COLUMNS = { input_columns: undefined, label_column: undefined, products: undefined };
export const ONLY_A_TABLE = {
  sample: undefined,
  blobs: undefined,
  inputs: undefined,
  targets: undefined,
  logic: undefined,
};

export function tableEditor(lab) {
  const text = lab.$("[name=table]");
  const margin = lab.$("[name=gap]");
  const picker = lab.$("[data-columns]");
  const label = lab.$("[name=label_column]");
  const read = lab.$("[data-read]");
  const ask = channel(lab.$("[data-panel=rows]"));
  const firstLine = (table) => table?.slice(0, 2000).split("\n")[0];
  let shown = null;
  let filled = null;
  let sample = null;

  /** What suited a sample would silently change the numbers of somebody's own rows. */
  function forNewRows() {
    const unwanted = SAMPLE_SETTINGS.filter(
      (key) => sample && sample[key] === lab.state.experiment[key],
    );
    sample = null;
    return { ...NEW_COLUMNS, ...Object.fromEntries(unwanted.map((key) => [key, undefined])) };
  }

  function show(table) {
    if (table === shown) return;
    shown = table;
    text.readOnly = table.length > LONGEST_EDITABLE;
    text.value = text.readOnly ? `${table.slice(0, 2000)}…` : table;
  }

  function offerColumns(names, inputs = [], labelColumn = names.length - 1) {
    if (picker.contains(document.activeElement) && label.length === names.length) return;
    const box = (name, value) =>
      el(
        "label",
        { class: "check" },
        el("input", { type: "checkbox", value, checked: inputs.includes(value) }),
        name,
      );
    fill(picker.querySelector("fieldset"), el("legend", {}, "Inputs"), names.map(box));
    fill(
      label,
      names.map((name, value) => el("option", { value, selected: value === labelColumn }, name)),
    );
  }

  text.addEventListener("input", () => {
    // A choice of columns belongs to the table that it was made for.
    const another = firstLine(text.value) !== firstLine(shown);
    shown = text.value;
    lab.edit({ ...ONLY_A_TABLE, ...(another && forNewRows()), table: text.value }, { typed: true });
  });
  lab.$("[data-upload]").addEventListener("change", async ({ target }) => {
    const form = new FormData();
    form.append("table", target.files[0]);
    target.value = "";
    const answer = await ask("api/table", form);
    if (answer) lab.edit({ ...ONLY_A_TABLE, ...forNewRows(), table: answer.table });
  });
  picker.addEventListener("input", ({ target }) => {
    if (target === label) picker.querySelector(`input[value="${label.value}"]`).checked = false;
    const inputs = [...picker.querySelectorAll("input:checked")].map((box) => Number(box.value));
    lab.edit({
      input_columns: inputs.length || target !== label ? inputs : undefined,
      label_column: Number(label.value),
      products: undefined,
    });
  });
  margin.addEventListener("input", () =>
    lab.edit({ blobs: { ...lab.state.experiment.blobs, margin: Number(margin.value) } }),
  );
  lab.$("[data-new-seed]").addEventListener("click", () => lab.edit({ seed: newSeed() }));

  return {
    fill({ experiment }) {
      if (experiment !== filled) ask.cancel(); // a slow upload must not replace a later edit
      filled = experiment;
      sample =
        lab.setup.examples.find(
          (each) =>
            each.experiment.sample &&
            JSON.stringify(each.experiment) === JSON.stringify(experiment),
        )?.experiment ?? sample;
      if (experiment.table !== undefined) show(experiment.table);
      lab.$("[data-blobs]").hidden = experiment.sample !== "blobs";
      margin.value = experiment.blobs?.margin ?? lab.setup.defaults.blobs.margin;
    },
    report({ table, rows, experiment }) {
      if (!table) return;
      if (table.text) show(table.text);
      offerColumns(table.columns, table.input_columns, table.label_column);
      const inputs = table.input_columns.map((column) =>
        table.has_header ? table.columns[column] : column + 1,
      );
      picker.querySelector("summary").textContent =
        `Columns: ${inputs.length > 3 ? `${inputs.length} inputs` : inputs.join(", ")} → ${table.has_header ? table.columns[table.label_column] : table.label_column + 1}`;
      const skipped = table.skipped.map(
        ({ reason, count, examples }) =>
          ` Not used, ${reason}: ${examples.join(", ")}${count > examples.length ? ` and ${count - examples.length} more` : ""}.`,
      );
      const credit =
        experiment.sample === "iris"
          ? " Measured by Edgar Anderson, published by R. A. Fisher."
          : "";
      const clipped = text.readOnly ? " Too large to edit here." : "";
      read.textContent = `Read ${counted(rows.count, "row")}.${skipped.join("")}${credit}${clipped}`;
    },
    refused({ field, columns }) {
      if (field === "table") read.textContent = "";
      if (!columns) return;
      const { input_columns: inputs, label_column: labelColumn } = lab.state.experiment;
      offerColumns(columns, inputs, labelColumn);
      picker.open = true;
    },
  };
}
