// The three charts, with markers that follow the step and the pinned run laid over them.

import { channel } from "../api.js";
import { colour, ring } from "../chart-theme.js";
import { draw } from "../charts.js";

// With no row to circle it is drawn nowhere: making a 3D trace afresh is too slow for a step.
const solidRing = ([x, y, z] = [null, null, null]) => ({
  type: "scatter3d",
  mode: "markers",
  x: [x],
  y: [y],
  z: [z],
  showlegend: false,
  hoverinfo: "skip",
  marker: { symbol: "circle-open", size: 14, color: colour("--ink") },
});

export function plots(lab) {
  const ask = channel(lab.$("[data-panel=errors]"));
  const node = (name) => lab.$(`[data-chart=${name}]`);
  let data = null;
  let compared = null;
  let asked = {};

  function chooseData() {
    const { errors, weights, boundary } = lab.run.figures;
    const own = (figure) =>
      figure.data
        .filter(({ meta }) => !meta || meta.output === lab.output)
        .map((trace) => ({ ...trace, visible: true }));
    data = {
      errors: compared ? [compared.errors, ...errors.data] : errors.data,
      weights: own(weights),
      boundary: own(boundary),
    };
  }

  async function comparePinned() {
    const pair = { experiment: lab.run.experiment, pinned: lab.state.pinned };
    if (pair.experiment === asked.experiment && pair.pinned === asked.pinned) return;
    asked = pair;
    ask.cancel();
    const announce = (detail) => lab.root.dispatchEvent(new CustomEvent("compared", { detail }));
    compared = null;
    announce(
      pair.pinned === pair.experiment ? { sentence: "Pinned. Now change one thing." } : null,
    );
    const answer =
      pair.pinned && pair.pinned !== pair.experiment && (await ask("api/compare", pair));
    if (!answer) return;
    announce((compared = answer));
    chooseData();
    lab.player.repaint();
  }

  function drawBoundary({ step, states, last }) {
    const { layout } = lab.run.figures.boundary;
    const marks = states.map((state, which) => state.mark ?? lab.run.kept[which].mark);
    const own = marks[lab.output];
    const pinned = compared?.marks[lab.output] ?? { shapes: [], traces: [] };
    const flat = lab.run.input_names.length <= 2;
    const shapes = [
      ...own.shade,
      ...pinned.shapes,
      ...(flat ? marks : [own]).flatMap((mark) => mark.shapes),
    ];
    // The chart of a run on real values has sums against values, and no place for a row in training.
    const met = step?.row != null && !last && lab.run.verdicts.length > 0;
    if (met && flat) shapes.push(ring(step.spot));
    const rings = layout.scene ? [solidRing(met ? step.spot : undefined)] : [];
    const cursor = met && !step.spot && { x: step.row + 1 };
    draw(node("boundary"), {
      data: [...data.boundary, ...rings, ...own.traces, ...pinned.traces],
      layout: { ...layout, shapes, ...(own.yaxis && { yaxis: own.yaxis }) },
      cursor,
    });
    const title = states[lab.output].mark ? "Boundary" : "Final boundary";
    lab.$("[data-panel=boundary] h2").textContent = title;
  }

  return {
    report() {
      comparePinned();
      chooseData();
    },
    frame(moment) {
      const { figures, steps_per_epoch: perEpoch } = lab.run;
      drawBoundary(moment);
      const places = { errors: moment.step?.epoch ?? 0, weights: moment.number / perEpoch };
      for (const [name, x] of Object.entries(places)) {
        // While the class is predicting, the curves must not show what comes next.
        const known = (moment.number - Number(moment.asking)) / perEpoch;
        const hideFrom = name === "errors" ? Math.floor(known) + 0.2 : known + 0.02;
        const cursor = { x, ...(lab.state.predict && !moment.last && { hideFrom }) };
        const layout = { ...figures[name].layout };
        // A pinned run may be the longer one.
        if (name === "errors" && compared)
          layout.xaxis = { title: layout.xaxis.title, rangemode: "tozero" };
        draw(node(name), { data: data[name], layout, cursor });
      }
    },
  };
}
