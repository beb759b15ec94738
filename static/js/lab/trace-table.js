// The table on the blackboard: the latest steps, ending with this one.

import { arrange, el, fill } from "../dom.js";
import { presenting } from "../present.js";
import { tuckToFit } from "../stage.js";
import { line, sections } from "../tables.js";

const MOST_LINES = 40;
const MOST_LINES_PRESENTED = 16;
const HEADS = ["epoch", "row", "inputs", "sum", "output", "target", "change", "weights; bias"];

const split = (shown) => shown && `${shown.slice(0, -1).join(", ")}; ${shown.at(-1)}`;

export function traceTable(lab) {
  const table = lab.$("[data-trace]");
  const box = table.parentElement;
  // Each step's lines are made once, so that going on a step lays out only one more.
  const made = new WeakMap();
  let moment = null;
  fill(table, sections(HEADS, []));

  /** A batch step lists its rows if they are few, and its one change stands on the last. */
  function meetings(step, own) {
    const { rows, rule } = lab.run;
    if (step.inputs)
      return [{ ...own, row: step.row, inputs: step.inputs.slice(0, -1), right: !own.mistakes }];
    const listed = own.before.rows?.map((met) => ({
      ...met,
      inputs: rows.inputs[met.row],
      target: lab.run.verdicts.length
        ? rule.codes[rows.targets[lab.output][met.row]]
        : rows.targets[lab.output][met.row],
    }));
    return listed ?? [{ output: `${own.mistakes} wrong`, right: !own.mistakes }];
  }

  function makeLines(step, asking) {
    const own = step.outputs[lab.output];
    const told = (text) => (asking ? "?" : text);
    const opensEpoch = (step.step - 1) % lab.run.steps_per_epoch === 0;
    return meetings(step, own).map((met, index, all) => {
      const last = index === all.length - 1;
      const cells = [
        step.epoch,
        met.row == null ? "all" : met.row + 1,
        met.inputs?.join(", "),
        told(met.sum),
        told(met.right ? met.output : el("span", { class: "mistake" }, `✗ ${met.output}`)),
        met.target,
        last && told(split(own.change) ?? "none"),
        last && told(split(own.after.shown)),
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
    line([...Array(HEADS.length - 2).fill(""), "start", split(lab.run.start[lab.output].shown)]);

  /** The oldest lines give way, and then the columns that the step's formulas repeat. */
  function fit(lines) {
    const column = (title) => [...table.rows].map(({ cells }) => cells[HEADS.indexOf(title)]);
    lines.at(-1).classList.remove("tucked"); // it may have given way when it was an older line
    tuckToFit(box, [
      ...lines.slice(0, -1).map((each) => [each]),
      column("inputs"),
      column("change"),
    ]);
  }

  function paint() {
    if (!moment || !box.checkVisibility()) return;
    const most = presenting() ? MOST_LINES_PRESENTED : MOST_LINES;
    const lines = [];
    let number = moment.number;
    for (; lines.length < most && moment.timeline.get(number); number--)
      lines.unshift(...linesOf(moment.timeline.get(number)));
    if (!number) lines.unshift(startLine());
    arrange(table.tBodies[0], lines);
    if (presenting()) fit(lines);
    box.scrollTop = box.scrollHeight;
  }

  new ResizeObserver(paint).observe(box.parentElement);
  return {
    frame(next) {
      moment = next;
      paint();
    },
  };
}
