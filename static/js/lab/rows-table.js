// The rows with their sums and outputs at this step, as many at a time as there is room for.

import { el, fill } from "../dom.js";
import { presenting } from "../present.js";
import { tuckToFit } from "../stage.js";
import { whole } from "../wording.js";
import { rowSections } from "./row-cells.js";
import { tableOf, targetsByRow } from "./truth-table.js";

const MOST_ROWS = 16;
const FEWEST_ROWS = 3;
// A link may hold a table that cannot be trained on. It must still show, so that it can be mended.
const NO_RUN = { input_names: [], output_names: [], colours: [], rule: { codes: ["0", "1"] } };

const outputMark = (text, right) =>
  el("span", { class: !right && "mistake" }, text, right ? " ✓" : " ✗");

export function rowsTable(lab) {
  const table = lab.$("[data-rows]");
  const box = table.parentElement;
  const pager = lab.$("[data-pager]");
  const [earlier, later] = pager.querySelectorAll("button");
  const ownTable = () => lab.root.dataset.kind === "logic" && tableOf(lab);
  const typingHere = () => document.activeElement.matches("[data-rows] input");
  let size = MOST_ROWS;
  let wanted = 0; // the page shown is the one with this row on it
  let moment = null;
  let built = null;

  /** List the table being edited, which may be ahead of the run, or else the run's rows. */
  function build() {
    const run = lab.run ?? NO_RUN;
    const own = ownTable();
    const { inputs, targets } = own || { ...run.rows, targets: targetsByRow(run.rows) };
    const count = inputs.length;
    wanted = count === built?.count + 1 ? count - 1 : Math.min(wanted, count - 1); // show a new row
    // The last page is a full one too, so that the panel keeps its height.
    const first = Math.max(0, Math.min(wanted - (wanted % size), count - size));
    const last = Math.min(count, first + size);
    const shape = {
      first,
      last,
      names: run.input_names,
      outputs: run.output_names,
      colours: run.colours,
      codes: run.rule.codes,
      followed: lab.output,
      fixed: !own,
      values: run.verdicts?.length === 0,
      classes: run.table?.classes.length > 2,
    };
    const page = [inputs, targets].map((rows) => rows.slice(first, last));
    const before = built;
    built = { count, shape: JSON.stringify(shape), page: JSON.stringify(page) };
    pager.hidden = count <= size;
    earlier.disabled = first === 0;
    later.disabled = last === count;
    pager.querySelector("span").textContent =
      `${first + 1}–${last} of ${whole(own ? count : run.rows.count)}`;
    if (before?.shape === built.shape && (before.page === built.page || typingHere())) return;
    const focusAt = [...table.querySelectorAll("input, button")].indexOf(document.activeElement);
    fill(table, rowSections(lab, shape, ...page));
    table.querySelectorAll("input, button")[focusAt]?.focus();
  }

  function showResults(line, now) {
    const { rows, rule, verdicts } = lab.run;
    const [row, which] = [Number(line.dataset.row), lab.output];
    const fired = rows.outputs[which][row];
    const final = {
      sum: rows.sums[which][row],
      output: rule.codes[fired],
      right: fired === rows.targets[which][row],
    };
    const found = now?.find((each) => each.row === row) ?? final;
    const { sum, output, right } = verdicts.length ? found : { sum: found.sum };
    const met = row === moment.step?.row && !moment.last;
    // The row just met shows what the step saw too, or the table would seem to contradict it.
    const before = now && met && moment.step.outputs[which].change && moment.step.outputs[which];
    const hidden = moment.asking && now;
    const held = rows.held.includes(row);
    const conflict = Boolean(verdicts[which]?.rows?.includes(row));
    line.ariaCurrent = met ? "step" : null;
    const shown = JSON.stringify([
      hidden || [before?.sum, sum, output, right],
      held,
      conflict,
      rows.classes?.[row],
    ]);
    if (line.shown === shown) return;
    line.shown = shown;
    const show = (name, ...content) =>
      fill(line.querySelector(`[data-${name}]`), hidden ? "?" : content);
    show("sum", before && `${before.sum} → `, sum);
    show(
      "fired",
      before && verdicts.length > 0 && [outputMark(before.output, !before.mistakes), " → "],
      verdicts.length ? output && outputMark(output, right) : sum,
    );
    line.querySelector("[data-class]")?.replaceChildren(rows.classes[row]);
    line.cells[0].textContent = `${held ? "held " : ""}${row + 1}`;
    line.classList.toggle("conflict", conflict);
  }

  /** On a projector the other outputs' targets give way, and then the later inputs. */
  function dropColumns() {
    const cells = (selector) => [...table.querySelectorAll(selector)];
    const inputs = cells("th[data-input]").map(({ dataset }) =>
      cells(`[data-input="${dataset.input}"]`),
    );
    tuckToFit(box, [cells("[data-other]"), ...inputs.slice(1).reverse()]);
  }

  function write() {
    build();
    const now = moment.states[lab.output].rows;
    for (const line of table.tBodies[0].rows) showResults(line, now);
    const step = moment.number ? `after step ${whole(moment.number)}` : "at the start";
    const when = now && !moment.last ? step : "after training";
    lab.$("[data-panel=rows] .panel-head").dataset.when = now && moment.asking ? "" : when;
  }

  function paint() {
    write();
    const lines = table.tBodies[0].rows;
    box.classList.toggle("wide", !presenting() && box.scrollWidth > box.clientWidth);
    const spare = box.clientHeight - box.scrollHeight;
    if (spare < -1 && lines.length > FEWEST_ROWS && !typingHere()) {
      size = Math.max(FEWEST_ROWS, lines.length + Math.floor(spare / lines[0].offsetHeight));
      paint();
    } else if (presenting()) dropColumns();
  }

  function refit() {
    if (!moment || typingHere() || lab.run.experiment !== lab.state.experiment) return;
    size = MOST_ROWS;
    paint();
  }

  for (const [button, by] of [
    [earlier, -1],
    [later, 1],
  ]) {
    button.addEventListener("click", () => {
      wanted = Math.max(0, wanted + by * size);
      if (moment) paint();
      else build();
    });
  }
  // Fitting resizes the box, which an observer's own callback may not do.
  const resized = new ResizeObserver(() => requestAnimationFrame(refit));
  for (const node of [box, box.closest(".panel"), lab.root]) resized.observe(node);

  return {
    fill: () => moment && (ownTable() ? build() : write()),
    refused: () => !lab.run && ownTable()?.inputs?.length > 0 && build(),
    report() {
      if (!typingHere()) size = MOST_ROWS;
    },
    frame(next) {
      moment = next;
      if (next.step?.row != null && !next.last) wanted = next.step.row;
      paint();
    },
  };
}
