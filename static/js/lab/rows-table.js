// The rows with their sums, outputs and targets, a page at a time. On /logic it can be edited.

import { el, fill } from "../dom.js";
import { presenting } from "../present.js";
import { editTable, tableOf } from "./truth-table.js";

// A link may hold a table that cannot be trained on. It must still show, so that it can be mended.
const NO_RUN = { input_names: [], output_names: [], colours: [], rule: { codes: ["0", "1"] } };

const outputMark = (text, right) =>
  el("span", { class: !right && "mistake" }, text, right ? " ✓" : " ✗");

export function rowsTable(lab) {
  const table = lab.$("[data-rows]");
  const pager = lab.$("[data-pager]");
  const editable = lab.root.dataset.kind === "logic";
  const pageSize = () => (presenting() ? 8 : 16);
  const showsClasses = () => lab.run?.table?.classes.length > 2;
  let page = 0;
  let moment = null;
  let built = null;

  /** What to list: the table being edited, which may be ahead of the run, or else the run's rows. */
  function listed() {
    const own = editable && tableOf(lab);
    if (own) return own;
    const { inputs, targets } = lab.run.rows;
    return {
      inputs,
      targets: inputs.map((_, row) => targets.map((column) => column[row])),
      fixed: true,
    };
  }

  function change(key, row, column, value, options) {
    const grid = tableOf(lab)[key];
    editTable(lab, { [key]: grid.with(row, grid[row].with(column, value)) }, options);
  }

  function inputCell(value, row, column, fixed) {
    const oninput = ({ target }) => change("inputs", row, column, target.value, { typed: true });
    const name = `Row ${row + 1}, input ${column + 1}`;
    return el(
      "td",
      {},
      fixed
        ? value
        : el("input", { value, size: 1, autocomplete: "off", "aria-label": name, oninput }),
    );
  }

  function targetCell(value, row, which, fixed) {
    const fires = Number(value) === 1;
    const look = { class: fires ? "on" : "off" };
    const text = (lab.run ?? NO_RUN).rule.codes[Number(fires)];
    const name = `Row ${row + 1}, target ${which + 1}: ${text}`;
    const onclick = () => change("targets", row, which, Number(!fires));
    return fixed
      ? el("td", look, text)
      : el("td", {}, el("button", { type: "button", ...look, "aria-label": name, onclick }, text));
  }

  function build() {
    const { inputs, targets, fixed } = listed();
    const { input_names: names, output_names: outputs, colours, rule } = lab.run ?? NO_RUN;
    const classes = showsClasses();
    const size = pageSize();
    page = Math.min(page, Math.ceil(inputs.length / size) - 1);
    const first = page * size;
    const shown = inputs.slice(first, first + size);
    const focused = document.activeElement;
    const typingHere = table.contains(focused) && focused.matches("input");
    const shape = JSON.stringify([
      first,
      size,
      inputs.length,
      names,
      outputs,
      rule.codes,
      lab.output,
      fixed,
      classes,
    ]);
    const content = JSON.stringify([shown, targets.slice(first, first + size)]);
    if (built?.shape === shape && (built.content === content || typingHere))
      return void (built.content = content);
    built = { shape, content };

    const whose = fixed ? [lab.output] : [...targets[0].keys()];
    const head = (text, attributes) => el("th", { scope: "col", ...attributes }, text);
    const targetHead = (which) =>
      head(targets[0].length > 1 ? (outputs[which] ?? "t") : "target", {
        style: `--output: ${colours[which]}`,
      });
    const followed = outputs.length > 1 ? { style: `--output: ${colours[lab.output]}` } : {};
    const inputHead = (cell, column) => head(cell === "…" ? cell : (names[column] ?? "x"));
    const focusAt = [...table.querySelectorAll("input, button")].indexOf(focused);
    fill(
      table,
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          head("row"),
          shown[0].map(inputHead),
          whose.map(targetHead),
          head("sum", followed),
          head("output", followed),
          classes && head("class"),
        ),
      ),
      el(
        "tbody",
        {},
        shown.map((cells, index) =>
          el(
            "tr",
            { "data-row": first + index },
            el("th", { scope: "row" }, first + index + 1),
            cells.map((value, column) => inputCell(value, first + index, column, fixed)),
            whose.map((which) =>
              targetCell(targets[first + index][which], first + index, which, fixed),
            ),
            el("td", { "data-sum": true }),
            el("td", { "data-fired": true }),
            classes && el("td", { "data-class": true }),
          ),
        ),
      ),
    );
    table.querySelectorAll("input, button")[focusAt]?.focus();
    pager.hidden = inputs.length <= size;
  }

  function paint() {
    build();
    const { rows, rule, verdicts } = lab.run;
    const which = lab.output;
    const now = moment.states[which].rows;
    const hidden = moment.asking && Boolean(now);
    for (const line of table.tBodies[0].rows) {
      const row = Number(line.dataset.row);
      const fired = rows.outputs[which][row];
      const final = {
        sum: rows.sums[which][row],
        output: rule.codes[fired],
        right: fired === rows.targets[which][row],
      };
      const { sum, output, right } = now?.find((each) => each.row === row) ?? final;
      // The row just met shows what the step saw too, or the table would seem to contradict it.
      const met = now && !moment.last && row === moment.step?.row && moment.step.outputs[which];
      const before = met?.change && met;
      fill(line.querySelector("[data-sum]"), hidden ? "?" : [before && `${before.sum} → `, sum]);
      fill(
        line.querySelector("[data-fired]"),
        hidden
          ? "?"
          : [
              before && [outputMark(before.output, !before.mistakes), " → "],
              output && outputMark(output, right),
            ],
      );
      if (showsClasses()) fill(line.querySelector("[data-class]"), rows.classes[row]);
      line.cells[0].textContent = `${rows.held.includes(row) ? "held " : ""}${row + 1}`;
      line.classList.toggle("conflict", Boolean(verdicts[which].rows?.includes(row)));
      if (row === moment.step?.row && !moment.last) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    }
    const first = page * pageSize();
    const range = `${first + 1}–${first + table.tBodies[0].rows.length} of ${rows.count.toLocaleString("en")}`;
    pager.querySelector("span").textContent = range;
    const when = moment.number
      ? `after step ${moment.number.toLocaleString("en")}`
      : "at the start";
    lab.$("[data-panel=rows] .panel-head").dataset.when = hidden
      ? ""
      : now && !moment.last
        ? when
        : "after training";
  }

  pager.addEventListener("click", ({ target }) => {
    page = Math.max(0, page + Number(target.dataset.page ?? 0));
    paint();
  });
  addEventListener("restyle", () => moment && paint());

  return {
    fill: () => moment && build(),
    refused: () => !lab.run && editable && tableOf(lab)?.inputs.length > 0 && build(),
    frame(next) {
      moment = next;
      if (next.step?.row != null && !next.last) page = Math.floor(next.step.row / pageSize());
      paint();
    },
  };
}
