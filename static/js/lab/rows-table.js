// The rows with their sums and outputs at this step, as many at a time as there is room for.

import { el, fill, isShown } from "../dom.js";
import { tuckToFit } from "../fitting.js";
import { presenting } from "../present.js";
import { t } from "../wording.js";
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
      fixed: !own || !lab.canEdit,
      values: run.verdicts?.length === 0,
      classes: !own && run.picture.by_class,
    };
    const page = [inputs, targets].map((rows) => rows.slice(first, last));
    const before = built;
    built = { count, shape: JSON.stringify(shape), page: JSON.stringify(page) };
    pager.hidden = count <= size;
    earlier.disabled = first === 0;
    later.disabled = last === count;
    const blanks = { first: first + 1, last, total: own ? count : run.rows.count };
    pager.querySelector("span").textContent = t("{first}–{last} of {total}", blanks);
    if (before?.shape === built.shape && (before.page === built.page || typingHere())) return;
    const focusAt = [...table.querySelectorAll("input, button")].indexOf(document.activeElement);
    fill(table, rowSections(lab, shape, ...page));
    table.querySelectorAll("input, button")[focusAt]?.focus();
  }

  /** What the weights make of a row: those of this step if the rows are few, or else the kept ones. */
  function resultOf(row, now) {
    const [{ rows, rule, picture }, j] = [lab.run, lab.output];
    if (now) return now.find((each) => each.row === row) ?? {};
    const byClass = picture.by_class;
    const output = byClass ? rows.classes[row] : rows.right && rule.codes[rows.outputs[j][row]];
    return { sum: rows.sums[j][row], output, right: rows.right?.[byClass ? 0 : j][row] };
  }

  function showResults(line, now) {
    const { rows, verdicts } = lab.run;
    const row = Number(line.dataset.row);
    const { sum, output, right } = resultOf(row, now);
    const met = row === moment.step?.row && !moment.atRest;
    // The row just met shows what the step saw too, or the table would seem to contradict it.
    const told = now && met && moment.step.outputs[lab.output];
    const before = told?.change ? told : null;
    const hidden = moment.asking && now;
    const held = rows.held.includes(row);
    const conflict = moment.finished && Boolean(verdicts[lab.output]?.rows?.includes(row));
    line.ariaCurrent = met ? "step" : null;
    const shown = JSON.stringify([
      hidden ? "?" : [before?.sum, before?.output, sum, output, right],
      held,
      conflict,
    ]);
    if (line.shown === shown) return;
    line.shown = shown;
    const show = (name, ...content) =>
      fill(line.querySelector(`[data-${name}]`), hidden ? "?" : content);
    show("sum", before && `${before.sum} → `, sum);
    const was = before?.output !== output && before?.output;
    show(
      "fired",
      was && el("s", { class: "hint" }, was),
      was && " ",
      output ? outputMark(output, right) : sum,
    );
    line.cells[0].textContent = held ? t("held {row}", { row: row + 1 }) : row + 1;
    line.classList.toggle("conflict", conflict);
  }

  /** On a projector the other outputs' targets give way, and then the inputs past the second. */
  function dropColumns() {
    const cells = (selector) => [...table.querySelectorAll(selector)];
    const inputs = cells("th[data-input]").map(({ dataset }) =>
      cells(`[data-input="${dataset.input}"]`),
    );
    tuckToFit(box, [cells("[data-other]"), ...inputs.slice(2).reverse()]);
  }

  function write() {
    build();
    const byClass = lab.run.picture.by_class && !ownTable();
    const now = !byClass && !moment.showsKept && moment.state[lab.output].rows;
    for (const line of table.tBodies[0].rows) showResults(line, now);
    const step = moment.number
      ? t("after step {step}", { step: moment.number })
      : t("at the start");
    const when = now ? step : t("after training");
    lab.$("[data-panel=rows] .panel-head").dataset.when = now && moment.asking ? "" : when;
  }

  function paint() {
    if (!isShown(box.parentElement) || moment.run !== lab.run) return;
    write();
    const lines = table.tBodies[0].rows;
    const spare = box.clientHeight - box.scrollHeight;
    if (spare < -1 && lines.length > FEWEST_ROWS && !typingHere()) {
      size = Math.max(FEWEST_ROWS, lines.length + Math.floor(spare / lines[0].offsetHeight));
      paint();
    } else if (presenting()) dropColumns();
  }

  function refit() {
    if (!moment || typingHere() || !lab.upToDate) return;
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
    fill: () => moment && ownTable() && build(),
    refused: () => !lab.run && ownTable()?.inputs?.length > 0 && build(),
    report() {
      if (!typingHere()) size = MOST_ROWS;
    },
    frame(next) {
      moment = next;
      if (next.step?.row != null && !next.atRest) wanted = next.step.row;
      paint();
    },
  };
}
