// The error and the weights, which grow as the run plays, and the pinned run beside them.

import { channel } from "../channel.js";
import { draw, grow } from "../charts.js";
import { el, fill } from "../dom.js";
import { t } from "../wording.js";
import { lastSymbol } from "./names.js";

/** A layout for the small charts beside the picture. */
export const bare = ({ xaxis, yaxis, ...layout }, more) => ({
  ...layout,
  showlegend: false,
  xaxis: { ...xaxis, ...more, showgrid: false },
  yaxis: { ...yaxis, showgrid: false, nticks: 3 },
});

/** How far each curve has grown at a moment. Null stands for all of it. */
export function grownTo({ run, number, asking, finished }) {
  // While the class is predicting, the curves must not show what comes next.
  const known = (number - Number(asking)) / run.steps_per_epoch;
  const margin = 0.015 * run.errors.length;
  const epochsDone = Math.floor(known) + Math.min(0.5, margin);
  const now = known + Math.min(0.5 / run.steps_per_epoch, margin);
  return {
    errors: finished ? null : { x: [epochsDone, run.wrong_over_time && now] },
    weights: finished ? null : { x: now },
  };
}

export function curves(lab) {
  const ask = channel(lab.$("[data-panel=errors]"));
  const node = (name) => lab.$(`[data-chart=${name}]`);
  // In the headings, the keys leave the two charts equally wide.
  const [errorKey, weightKey] = ["errors", "weights"].map((name) => {
    const key = el("p", { class: "key", "aria-hidden": "true" });
    lab.$(`[data-panel=${name}] h2`).after(key);
    return key;
  });
  const entry = ({ line }, name) =>
    el("span", { style: `--line-colour: ${line.color}`, class: line.dash }, name);
  let asked = {};
  let drawn = [];

  function drawBoth() {
    const { run, output, pinned } = lab;
    if ([run, output, pinned].every((part, at) => part === drawn[at])) return;
    drawn = [run, output, pinned];
    const { errors, weights } = run.figures;
    // A pinned run may be the longer one.
    const reach = pinned?.errors && { range: undefined, rangemode: "tozero", dtick: undefined };
    draw(node("errors"), {
      data: [...errors.data, run.wrong_over_time, pinned?.errors].filter(Boolean),
      layout: bare(errors.layout, reach),
    });
    const own = weights.data.filter(({ meta }) => meta.output === output);
    draw(node("weights"), {
      data: own.map((trace) => ({ ...trace, visible: true })),
      layout: bare(weights.layout),
    });
    const names = [...run.input_names, lastSymbol(run)];
    fill(weightKey, weights.layout.showlegend && own.map((trace, at) => entry(trace, names[at])));
    fill(
      errorKey,
      entry(errors.data[0], errors.layout.yaxis.title.text),
      run.wrong_over_time && entry(run.wrong_over_time, t("wrong rows")),
    );
  }

  async function comparePinned() {
    const pair = { experiment: lab.run.experiment, pinned: lab.state.pinned };
    if (pair.experiment === asked.experiment && pair.pinned === asked.pinned) return;
    [asked, lab.pinned] = [pair, null];
    ask.cancel();
    const answer =
      pair.pinned && pair.pinned !== pair.experiment && (await ask("api/compare", pair));
    if (!answer) return;
    lab.pinned = answer;
    drawBoth();
    lab.player.repaint();
  }

  return {
    report() {
      comparePinned();
      drawBoth();
    },
    frame(moment) {
      for (const [name, upTo] of Object.entries(grownTo(moment))) grow(node(name), upTo);
    },
  };
}
