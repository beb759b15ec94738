// Choosing an example, from thumbnails.

import { el, fill } from "../dom.js";
import { onlyThese } from "../lab/own-settings.js";
import { recall, remember } from "../storage.js";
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

const OWN = ["sessionStorage", "own-drawings"];

/** The example that the state names, and whether its drawings are still `asGiven`. */
export function exampleOf({ setup, state: { example: key, experiment } }) {
  const example = setup.examples.find((each) => each.key === key && key !== "own");
  const [given, now] = [example?.experiment, experiment].map((each) =>
    JSON.stringify(each?.drawings),
  );
  return example && { ...example, asGiven: given === now };
}

export function examples(lab) {
  const dialog = lab.$("[data-examples]");

  /** Whoever has made drawings of their own comes back to them, not to an empty sheet. */
  function choose({ key, experiment, state, at_the_end: atTheEnd }) {
    dialog.close();
    const { drawings, notation } = lab.state.experiment;
    if (drawings && !exampleOf(lab)) remember(...OWN, JSON.stringify(lab.state.experiment));
    if (key !== "own" || lab.state.example !== "own") {
      const next = (key === "own" && JSON.parse(recall(...OWN))) || experiment;
      const also = { ...AFRESH, ...state, example: key };
      lab.edit(onlyThese(lab, { ...next, notation }), { step: atTheEnd ? null : 0, also });
    }
    lab.$(".picture").scrollIntoView({ block: "nearest" });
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
    fill({ experiment, file }) {
      const example = exampleOf(lab);
      const own = experiment.drawings ? t("Your drawings") : (file ?? t("Your pictures"));
      const title = example && (example.asGiven ? example.title : t("{title}, edited", example));
      lab.$("[data-example-title]").textContent = title ?? own;
    },
  };
}
