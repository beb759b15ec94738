// The main picture, which depends on how many inputs there are, and the views that suit a run.

import { el, fill } from "../dom.js";
import { swatch } from "../picture/marks.js";
import { mountPlane } from "../picture/plane.js";
import { rowsOf } from "../picture/rows.js";
import { t } from "../wording.js";

const MOST_IN_THE_LEGEND = 6;
const TITLES = { plane: t("Plane"), solid: t("Space"), sums: t("Sums"), fit: t("Fit") };

/** Two inputs have two weights. One input has two only if its bias learns. */
function hasWeightSpace({ picture, input_names: names, settings }) {
  return !picture.by_class && (names.length === 2 || (names.length === 1 && settings.learn_bias));
}

function viewsFor(run, { layers, dials, goal }) {
  if (layers) return ["layers"];
  if (dials && !goal) return ["network"];
  const proof = run.verdicts.length > 0 && run.multiclass !== "joint";
  const views = ["plane", "network", hasWeightSpace(run) && "weight-space", proof && "proof"];
  return [...views, "rows", "trace", "verdict", "errors", "weights"].filter(Boolean);
}

export function pictures(lab) {
  const view = lab.$("[data-view=plane]");
  lab.plane = mountPlane(lab.$("[data-canvas=plane]"), lab);

  return {
    report(run) {
      const { kind, products } = run.picture;
      const { classes, colours, byClass } = rowsOf(run, lab.output);
      const lifted = kind === "plane" && products.length > 0;
      lab.$("[data-canvas=plane]").hidden = kind !== "plane";
      lab.$("[data-canvas=solid]").hidden = kind !== "solid" && !lifted;
      lab.$("[data-canvas=sums]").hidden = kind !== "sums" && kind !== "fit";
      view.dataset.title = lab.$("[data-show=plane]").textContent = TITLES[kind];
      const named = ["plane", "solid"].includes(kind) && classes.length <= MOST_IN_THE_LEGEND;
      const shaded = el("span", { class: "shaded" }, t("it says {name}", { name: classes[1] }));
      const entries = classes.map((name, at) => el("span", {}, swatch(at, colours), name));
      fill(
        lab.$("[data-legend]"),
        named && (byClass ? entries : [entries.reverse(), kind === "plane" && shaded]),
      );
      lab.stage.offer(viewsFor(run, lab.state));
    },
    frame: ({ onwards }) => lab.plane.show(onwards),
  };
}
