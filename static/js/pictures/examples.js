// Choosing an example, from thumbnails.

import { el, fill } from "../dom.js";
import { onlyThese } from "../lab/own-settings.js";
import { t } from "../wording.js";
import { drawingSquare } from "./images.js";

/** The keys of the state that belong to one set of pictures. */
export const AFRESH = {
  example: undefined,
  file: undefined,
  test: undefined,
  draft: undefined,
  shift: undefined,
  view: undefined,
};

export function examples(lab) {
  const dialog = lab.$("[data-examples]");
  const isAsGiven = (example, { drawings }) =>
    JSON.stringify(example.experiment.drawings) === JSON.stringify(drawings);

  function choose({ key, experiment, state, at_the_end: atTheEnd }) {
    dialog.close();
    // Whoever is at work on their own drawings comes back to them, not to an empty sheet.
    if (key !== "own" || lab.state.example !== "own") {
      const also = { ...AFRESH, ...state, example: key };
      const { notation } = lab.state.experiment;
      lab.edit(onlyThese(lab, { ...experiment, notation }), { step: atTheEnd ? null : 0, also });
    }
    if (key === "own") lab.openEditor();
  }

  const tile = (example) =>
    el(
      "button",
      { type: "button", value: example.key, onclick: () => choose(example) },
      el("span", { class: "samples" }, example.thumbnails.map(drawingSquare)),
      example.title,
    );
  const offered = lab.setup.examples.filter(({ key }) => lab.canEdit || key !== "own");
  for (const group of dialog.querySelectorAll("[data-group]"))
    fill(group, offered.filter((each) => each.group === group.dataset.group).map(tile));
  for (const opener of ["[data-example]", "[data-other-pictures]"])
    lab.$(opener).addEventListener("click", () => dialog.showModal());

  return {
    fill({ experiment, example: key, file }) {
      const example = lab.setup.examples.find((each) => each.key === key && key !== "own");
      const own = experiment.drawings ? t("Your drawings") : (file ?? t("Your pictures"));
      const title =
        example && (isAsGiven(example, experiment) ? example.title : t("{title}, edited", example));
      lab.$("[data-example-title]").textContent = title ?? own;
    },
  };
}
