// The head and lines of the table of rows. On /logic their inputs and targets can be edited.

import { el } from "../dom.js";
import { columnHead, line, rowHead, sections } from "../tables.js";
import { t } from "../wording.js";
import { editTable, tableOf } from "./truth-table.js";

function change(lab, key, row, column, value, options) {
  const grid = tableOf(lab)[key];
  editTable(lab, { [key]: grid.with(row, grid[row].with(column, value)) }, options);
}

function inputCell(lab, { fixed }, value, row, column) {
  const oninput = ({ target }) => change(lab, "inputs", row, column, target.value, { typed: true });
  const name = t("Row {row}, input {input}", { row: row + 1, input: column + 1 });
  const field = () =>
    el("input", { value, size: 1, autocomplete: "off", "aria-label": name, oninput });
  return el("td", { "data-input": column }, fixed ? value : field());
}

function targetCell(lab, { fixed, codes, followed, values }, value, row, which) {
  if (values) return el("td", {}, value);
  const fires = Number(value) === 1;
  const look = { class: fires ? "on" : "off" };
  const text = codes[Number(fires)];
  if (fixed) return el("td", look, text);
  const name = t("Row {row}, target {target}: {value}", {
    row: row + 1,
    target: which + 1,
    value: text,
  });
  const onclick = () => change(lab, "targets", row, which, Number(!fires));
  const button = el(
    "button",
    { type: "button", ...look, "aria-label": name, "data-once": true, onclick },
    text,
  );
  return el("td", { "data-other": which !== followed }, button);
}

/** The rows from `shape.first` on, with empty cells for what the weights make of them. */
export function rowSections(lab, shape, inputs, targets) {
  const { first, names, outputs, colours, followed, fixed, classes } = shape;
  const whose = fixed ? [followed] : [...targets[0].keys()];
  const several = outputs.length > 1;
  const underlined = (which) => several && { style: `--output: ${colours[which]}` };
  const inputHead = (cell, column) =>
    columnHead(cell === "…" ? cell : (names[column] ?? "x"), { "data-input": column });
  const targetHead = (which) =>
    columnHead(targets[0].length > 1 ? (outputs[which] ?? "t") : t("target"), {
      ...underlined(which),
      "data-other": which !== followed,
    });
  const sumHead = classes ? t("sum for {name}", { name: outputs[followed] }) : t("sum");
  const rowLine = (values, index) => {
    const row = first + index;
    const wanted = classes
      ? [outputs[targets[index].indexOf(1)]]
      : whose.map((which) => targetCell(lab, shape, targets[index][which], row, which));
    const cells = [
      rowHead(row + 1),
      ...values.map((value, column) => inputCell(lab, shape, value, row, column)),
      ...wanted,
      el("td", { "data-sum": true }),
      el("td", { "data-fired": true }),
    ];
    return line(cells, { "data-row": row });
  };
  return sections(
    [
      t("row"),
      ...inputs[0].map(inputHead),
      ...(classes ? [t("class")] : whose.map(targetHead)),
      columnHead(sumHead, { ...underlined(followed), "data-sum-head": true }),
      columnHead(t("says"), !classes && underlined(followed)),
    ],
    inputs.map(rowLine),
  );
}
