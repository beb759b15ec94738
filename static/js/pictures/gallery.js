// Under the large picture: the drawings of each class, or the choice among a data set's classes.

import { el, fill } from "../dom.js";
import { t } from "../wording.js";
import { classesOf } from "./drawings.js";
import { drawingSquare, inputsOf, toneOf } from "./images.js";
import { drawingOf } from "../pad.js";

const ROWS_UP_TO = 3; // more classes show one drawing each
const SHOWN = 7;

export function gallery(lab) {
  const [node, choice] = [lab.$("[data-gallery]"), lab.$("[data-choice]")];
  const [first, second] = lab.root.querySelectorAll("[data-only]");
  let shown = null;
  let thumbnails = [];

  const drawButton = (label, words) =>
    el(
      "button",
      {
        type: "button",
        class: "tucked",
        "aria-label": words,
        onclick: () => lab.openEditor(label),
      },
      t("+ Draw"),
    );

  function thumbnail(drawing, label) {
    const square = drawingSquare(drawing);
    thumbnails.push({ square, drawing, label });
    return square;
  }

  function row({ name, pictures }, label, classes) {
    const latest = pictures.slice(pictures.length > SHOWN ? 1 - SHOWN : 0);
    const more = pictures.length - latest.length;
    return [
      el("b", { class: toneOf(label, classes) }, name),
      el(
        "span",
        {},
        more > 0 && el("small", {}, `+${more}`),
        latest.map((each) => thumbnail(each, label)),
      ),
      el("span", {}, lab.canEdit && drawButton(label, t("Draw a picture of {name}", { name }))),
    ];
  }

  function oneRow(classes) {
    const firsts = classes.flatMap(({ pictures: [one] }, label) =>
      one ? thumbnail(one, label) : [],
    );
    return [
      el("b"),
      el("span", {}, firsts.slice(0, SHOWN)),
      el("span", {}, lab.canEdit && drawButton(0)),
    ];
  }

  for (const list of [first, second]) {
    list.addEventListener("input", () => {
      const other = [second.value, ...lab.run.all_classes].find(
        (name) => name && name !== first.value,
      );
      lab.edit({ only: first.value ? [first.value, other] : undefined }, { step: 0 });
    });
  }

  return {
    fill(state) {
      const { drawings } = state.experiment;
      if (drawings) choice.hidden = true;
      if (drawings === shown) return;
      const classes = classesOf(state);
      [shown, thumbnails] = [drawings, []];
      fill(node, classes.length > ROWS_UP_TO ? oneRow(classes) : classes.map(row));
    },
    report({ all_classes: names, credit, experiment: { drawings, only } }) {
      choice.hidden = Boolean(drawings || lab.state.experiment.drawings);
      if (choice.hidden || !lab.upToDate) return;
      const option = (value) => el("option", { value }, value);
      fill(
        first,
        el("option", { value: "" }, t("all {count}", { count: names.length })),
        names.map(option),
      );
      fill(second, names.filter((name) => name !== only?.[0]).map(option));
      [first.value, second.value] = only ?? ["", ""];
      second.parentElement.hidden = !only;
      lab.$("[data-credit]").textContent = credit ?? "";
    },
    frame({ run, step, atRest }) {
      const met = shown && step?.picture && !atRest && drawingOf(inputsOf(step.picture, run));
      for (const { square, drawing, label } of thumbnails)
        square.classList.toggle("met", drawing === met && label === step.label);
    },
  };
}
