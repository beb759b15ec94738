// The convergence proof: two bounds that close in, and the run caught between them.

import { channel } from "../channel.js";
import { svg } from "../dom.js";
import { rounded, t } from "../wording.js";
import { drawAxes, frameOf, label } from "./axes.js";
import { mountCanvas } from "./canvas.js";
import { drawLine } from "./marks.js";
import { outline, polyline } from "./regions.js";

const PIECES = 80;
// Bounds that meet further off than this many times the run's mistakes would dwarf it.
const FURTHEST = 15;

function drawProof(size, proof, known) {
  const { gain, growth, visits, most_mistakes: most } = proof;
  const lower = (k) => visits[0].along + k * gain;
  const upper = (k) => Math.sqrt(visits[0].length ** 2 + k * growth);
  const last = Math.max(1, Math.min(most, FURTHEST * visits.length));
  const headroom = size.width < 40 * size.em ? 1.7 : 1.12; // for the caption
  const frame = frameOf(size, [0, 1.06 * last], [Math.min(0, lower(0)), headroom * upper(last)], {
    left: 3,
  });
  const along = (bound) =>
    Array.from({ length: PIECES + 1 }, (_, at) => last * (at / PIECES) ** 2).map((k) =>
      frame.pixel([k, bound(k)]),
    );
  const soFar = visits.filter(({ step }) => step <= known);
  const beside = (k, height, dx, dy) => {
    const [x, y] = frame.pixel([k, height]);
    return [x + dx * size.em, y + dy * size.em];
  };
  const trail = (key, name, colour, dy) => {
    const pixels = soFar.map((visit, k) => frame.pixel([k, visit[key]]));
    const [cx, cy] = pixels.at(-1);
    return svg(
      "g",
      { style: `color: ${colour}` },
      drawLine(polyline(pixels), "boundary"),
      svg("circle", { class: "here", cx, cy, r: 0.3 * size.em }),
      label([cx + 0.6 * size.em, cy + dy * size.em], name, "coloured start"),
    );
  };
  const [cx, cy] = frame.pixel([most, lower(most)]);
  return [
    drawLine(outline([...along(upper), ...along(lower).reverse()]), "band"),
    drawAxes(frame, { name: t("mistakes, k"), least: 1 }, { name: "" }),
    drawLine(polyline(along(upper)), "boundary ghost", "var(--accent)"),
    drawLine(polyline(along(lower)), "boundary ghost", "var(--good)"),
    label(
      beside(0.62 * last, upper(0.62 * last), 0, -1.1),
      t("‖w‖ grows at most like √k"),
      "name end",
    ),
    label(
      beside(0.4 * last, lower(0.4 * last), 0, 1.3),
      t("w·u grows at least like k"),
      "name start",
    ),
    last === most && svg("circle", { class: "ring", cx, cy, r: 0.5 * size.em }),
    trail("along", "w·u", "var(--good)", 0.6),
    trail("length", "‖w‖", "var(--accent)", -0.6),
  ];
}

export function mountProof(box, lab) {
  const canvas = mountCanvas(box, show);
  const ask = channel(box);
  let asked = {};

  async function fetchProof({ run, output }) {
    const mine = (asked = { run, output });
    mine.proof = await ask("api/proof", { experiment: run.experiment, output });
    show();
  }

  function show() {
    const { moment } = lab;
    if (!canvas.size || !moment) return;
    if (asked.run !== lab.run || asked.output !== lab.output) fetchProof(lab);
    const { proof } = asked;
    const drawn = Boolean(proof?.visits);
    canvas.draw(drawn && drawProof(canvas.size, proof, moment.number - Number(moment.asking)));
    box.classList.toggle("empty", !drawn);
    const note = drawn
      ? t(
          "u is the best direction, with margin γ = {margin}; the longest row has R = {radius}. As w·u cannot pass ‖w‖, the mistakes must stop by k = {most}.",
          {
            margin: rounded(proof.margin),
            radius: rounded(proof.radius),
            most: Math.floor(proof.most_mistakes),
          },
        )
      : proof?.reason;
    canvas.describe(t("The two bounds of the convergence proof."), note);
  }

  return { show };
}
