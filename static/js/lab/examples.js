// Choosing an example, from thumbnails.

import { el, fill, svg } from "../dom.js";
import { span } from "../picture/axes.js";
import { TWO_COLOURS, drawDots } from "../picture/marks.js";
import { t } from "../wording.js";
import { exampleOf, hasRowsOf, onlyThese, withBook } from "./own-settings.js";

/** An example's rows as [x, y, class], if it lists them and they have two inputs. */
function pointsOf({ inputs, targets, table, classes }) {
  if (inputs?.[0].length === 2) return inputs.map((row, at) => [...row, targets[at][0]]);
  const rows = classes && table?.split("\n").slice(1);
  return rows
    ?.map((line) => line.split(", "))
    .map(([x, y, label]) => [+x, +y, classes.indexOf(label)]);
}

function thumbnail(points, colours) {
  const ranges = [0, 1].map((axis) =>
    span(
      points.map((point) => point[axis]),
      points.length > 4 ? 0.1 : 0.5,
    ),
  );
  const scale = Math.min(120 / (ranges[0][1] - ranges[0][0]), 80 / (ranges[1][1] - ranges[1][0]));
  const from = (value, axis) => (value - (ranges[axis][0] + ranges[axis][1]) / 2) * scale;
  const size = points.length > 4 ? 3.8 : 9;
  const dots = points.map(([x, y, kind]) => ({ at: [from(x, 0), -from(y, 1)], kind, size }));
  const several = points.some(([, , kind]) => kind > 1);
  return svg(
    "svg",
    { viewBox: "-60 -40 120 80", "aria-hidden": "true" },
    drawDots(dots, several ? colours : TWO_COLOURS),
  );
}

export function examples(lab) {
  const [button, dialog] = [lab.$("[data-example]"), lab.$("[data-examples]")];

  /** A teacher's book and notation outlast the example, unless that is about its own arithmetic. */
  function choose({ key, experiment }) {
    const { preset, notation } = lab.state.experiment;
    const keepsBook =
      preset && preset !== "practical" && !experiment.arithmetic && !experiment.sample;
    const next = { ...(keepsBook ? withBook(lab, experiment, preset) : experiment), notation };
    lab.edit(onlyThese(lab, next), { step: 0, also: { example: key, output: undefined } });
    dialog.close();
  }

  const tile = (example) => {
    const points = pointsOf(example.experiment);
    const look = { type: "button", value: example.key, class: points && "pictured-example" };
    const onclick = () => choose(example);
    return el(
      "button",
      { ...look, onclick },
      points && thumbnail(points, lab.setup.colours),
      example.title,
    );
  };
  const tiles = lab.setup.examples.map(tile);
  fill(
    lab.$("[data-pictured]"),
    tiles.filter(({ className }) => className),
  );
  fill(
    lab.$("[data-unpictured]"),
    tiles.filter(({ className }) => !className),
  );
  button.addEventListener("click", () => dialog.showModal());
  dialog.addEventListener(
    "click",
    ({ target, detail }) => target === dialog && detail < 2 && dialog.close(),
  );

  return {
    fill({ experiment }) {
      const example = exampleOf(lab);
      const own = lab.root.dataset.kind === "logic" ? t("Your logic") : t("Your table");
      const edited = example && !hasRowsOf(example, experiment) && t("{title}, edited", example);
      lab.$("[data-example-title]").textContent = edited || example?.title || own;
    },
  };
}
