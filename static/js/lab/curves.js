// The error and the weights, which grow as the run plays, and the pinned run beside them.

import { channel } from "../api.js";
import { draw, grow } from "../charts.js";
import { el, fill } from "../dom.js";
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
  return {
    errors: finished ? null : { x: Math.floor(known) + Math.min(0.5, margin) },
    weights: finished
      ? null
      : { x: known + Math.min(0.5 / run.steps_per_epoch, margin), all: true },
  };
}

export function curves(lab) {
  const ask = channel(lab.$("[data-panel=errors]"));
  const node = (name) => lab.$(`[data-chart=${name}]`);
  const key = el("p", { class: "key", "aria-hidden": "true" });
  lab.$("[data-panel=weights] h2").after(key);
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
      data: [pinned?.errors, ...errors.data].filter(Boolean),
      layout: bare(errors.layout, reach),
    });
    const own = weights.data.filter(({ meta }) => meta.output === output);
    draw(node("weights"), {
      data: own.map((trace) => ({ ...trace, visible: true })),
      layout: bare(weights.layout),
    });
    // In the heading, the key leaves the two charts equally wide.
    const names = [...run.input_names, lastSymbol(run)];
    const entry = ({ line }, at) =>
      el("span", { style: `--line-colour: ${line.color}`, class: line.dash }, names[at]);
    fill(key, weights.layout.showlegend && own.map(entry));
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
