// The table on the blackboard: the latest steps, ending with this one.

import { arrange, el, fill, isShown } from "../dom.js";
import { tuckToFit } from "../fitting.js";
import { presenting } from "../present.js";
import { line, sections } from "../tables.js";
import { t } from "../wording.js";
import { lastSymbol } from "./names.js";

const MOST_LINES = 40;
const MOST_LINES_PRESENTED = 16;
const HEADS = [t("epoch"), t("row"), "x", t("sum"), "y", "t", t("change")];
const [INPUTS, CHANGE] = [2, 6];

const split = (shown) => shown && `${shown.slice(0, -1).join(", ")}; ${shown.at(-1)}`;

export function traceTable(lab) {
  const table = lab.$("[data-trace]");
  const box = table.parentElement;
  // Each step's lines are made once, so that going on a step lays out only one more.
  const made = new WeakMap();
  let moment = null;
  fill(table, sections([...HEADS, ""], []));
  const earlier = line(["⋮", ...HEADS.map(() => "")], { "aria-label": t("Earlier steps") });

  /** A batch step lists its rows if they are few, and its one change stands on the last. */
  function rowsMet(step, own) {
    const { rows, rule } = lab.run;
    if (step.inputs)
      return [{ ...own, row: step.row, inputs: step.inputs.slice(0, -1), right: !own.mistakes }];
    const listed = step.before[lab.output].rows?.map((met) => ({
      ...met,
      inputs: rows.inputs[met.row],
      target: lab.run.verdicts.length
        ? rule.codes[rows.targets[lab.output][met.row]]
        : rows.targets[lab.output][met.row],
    }));
    return (
      listed ?? [{ output: t("{count} wrong", { count: own.mistakes }), right: !own.mistakes }]
    );
  }

  function makeLines(step, asking) {
    const own = step.outputs[lab.output];
    const told = (text) => (asking ? "?" : text);
    const opensEpoch = (step.step - 1) % lab.run.steps_per_epoch === 0;
    return rowsMet(step, own).map((met, index, all) => {
      const last = index === all.length - 1;
      const cells = [
        step.epoch,
        met.row == null ? t("all") : met.row + 1,
        met.inputs?.join(", "),
        told(met.sum),
        told(met.right ? met.output : el("span", { class: "mistake" }, `✗ ${met.output}`)),
        met.target,
        last && told(split(own.change) ?? t("none")),
        last && told(split(step.after[lab.output].shown)),
      ];
      return line(cells, {
        class: opensEpoch && !index && "new-epoch",
        onclick: () => lab.player.goTo(step.step),
      });
    });
  }

  function linesOf(step) {
    const own = step.outputs[lab.output];
    const current = step.step === moment.number;
    if (!made.has(own)) made.set(own, makeLines(step, false));
    const lines = current && moment.asking ? makeLines(step, true) : made.get(own);
    for (const each of lines) each.ariaCurrent = current ? "step" : null;
    return lines;
  }

  const startLine = () =>
    line([...Array(CHANGE).fill(""), t("start"), split(lab.run.start[lab.output].shown)]);

  /** The columns that the step's formulas repeat give way if they must, and then the oldest lines. */
  function fit(lines, fromTheStart) {
    const column = (at) => [...table.rows].map(({ cells }) => cells[at]);
    const tooWide = () => box.scrollWidth > box.clientWidth + 2;
    lines.at(-1).classList.remove("tucked"); // it may have given way when it was an older line
    earlier.hidden = false;
    tuckToFit(box, [column(INPUTS), column(CHANGE)], tooWide);
    tuckToFit(
      box,
      lines.slice(0, -1).map((each) => [each]),
    );
    earlier.hidden = fromTheStart && !lines[0].matches(".tucked");
  }

  function paint() {
    if (!moment || moment.run !== lab.run || !isShown(box)) return;
    const most = presenting() ? MOST_LINES_PRESENTED : MOST_LINES;
    const lines = [];
    let number = moment.number;
    for (; lines.length < most && moment.timeline.get(number); number--)
      lines.unshift(...linesOf(moment.timeline.get(number)));
    if (!number) lines.unshift(startLine());
    earlier.hidden = !number;
    arrange(table.tBodies[0], [earlier, ...lines]);
    const update = !moment.asking && moment.step?.outputs[lab.output].update;
    lab.$("[data-update]").textContent = update || "";
    if (presenting()) fit(lines, !number);
    box.scrollTop = box.scrollHeight;
  }

  new ResizeObserver(paint).observe(box.parentElement);
  return {
    report(run) {
      table.tHead.rows[0].lastChild.textContent = `w; ${lastSymbol(run)}`;
      lab.root.toggleAttribute("data-wide", run.input_names.length > 3);
    },
    frame(next) {
      moment = next;
      paint();
    },
  };
}
