// The table on the blackboard: the latest steps, ending with this one.

import { el, fill } from "../dom.js";
import { presenting } from "../present.js";

const MOST_LINES = 40;
const HEADS = ["epoch", "row", "inputs", "sum", "output", "target", "change", "weights; bias"];

const split = (shown) => shown && `${shown.slice(0, -1).join(", ")}; ${shown.at(-1)}`;

export function traceTable(lab) {
  const table = lab.$("[data-trace]");
  const box = table.parentElement;
  let moment = null;

  /** A batch step lists its rows if they are few, and its one change stands on the last. */
  function meetings(step, own) {
    const { rows, rule } = lab.run;
    if (step.inputs)
      return [{ ...own, row: step.row, inputs: step.inputs.slice(0, -1), right: !own.mistakes }];
    const listed = own.before.rows?.map((met) => ({
      ...met,
      inputs: rows.inputs[met.row],
      target: rule.codes[rows.targets[lab.output][met.row]],
    }));
    return listed ?? [{ output: `${own.mistakes} wrong`, right: !own.mistakes }];
  }

  function linesOf(step) {
    const own = step.outputs[lab.output];
    const current = step.step === moment.number;
    const told = (text) => (current && moment.asking ? "?" : text);
    const opensEpoch = (step.step - 1) % lab.run.steps_per_epoch === 0;
    return meetings(step, own).map((met, index, all) => {
      const last = index === all.length - 1;
      const attributes = {
        "aria-current": current && "step",
        class: opensEpoch && !index && "new-epoch",
        onclick: () => lab.player.goTo(step.step),
      };
      const output = told(
        met.right ? met.output : el("span", { class: "mistake" }, `✗ ${met.output}`),
      );
      const cells = [
        step.epoch,
        met.row == null ? "all" : met.row + 1,
        met.inputs?.join(", "),
        told(met.sum),
        output,
        met.target,
      ];
      return el(
        "tr",
        attributes,
        [
          ...cells,
          last && told(split(own.change) ?? "none"),
          last && told(split(own.after.shown)),
        ].map((cell) => el("td", {}, cell)),
      );
    });
  }

  function paint() {
    if (!moment || !box.clientHeight) return;
    const lines = [];
    let number = moment.number;
    for (; lines.length < MOST_LINES && moment.timeline.get(number); number--)
      lines.unshift(...linesOf(moment.timeline.get(number)));
    if (!number)
      lines.unshift(
        el(
          "tr",
          {},
          [
            ...Array(HEADS.length - 2).fill(""),
            "start",
            split(lab.run.start[lab.output].shown),
          ].map((cell) => el("td", {}, cell)),
        ),
      );
    fill(
      table,
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          HEADS.map((head) => el("th", { scope: "col" }, head)),
        ),
      ),
      el("tbody", {}, lines),
    );
    if (presenting()) {
      const lowest =
        table.getBoundingClientRect().bottom - box.clientHeight + table.tHead.offsetHeight + 2;
      for (const line of lines.filter((each) => each.getBoundingClientRect().top < lowest))
        line.remove();
    }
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
