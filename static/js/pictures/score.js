// The score of the finished run, and a confusion matrix that opens its misjudged pictures.

import { channel } from "../channel.js";
import { el, fill } from "../dom.js";
import { tuckToFit } from "../fitting.js";
import { askAboutRun } from "../lab/kept-run.js";
import { presenting } from "../present.js";
import { confusionMatrix, scoreFigures } from "../scores.js";
import { t, whole } from "../wording.js";
import { inkSquare, inputsOf } from "./images.js";

export function score(lab) {
  const [view, node, pictures] = ["view=score", "score", "misjudged"].map((name) =>
    lab.$(`[data-${name}]`),
  );
  const send = (route, cell, options) =>
    askAboutRun(shown, route, cell, { ...cell, experiment: shown.experiment }, options);
  const ask = channel(view, { send });
  let shown = null;

  /** A projector cannot scroll, so the pictures give way, and at last a very large matrix does. */
  function fit() {
    const matrix = node.querySelector(".scroll");
    const spare = [...[...pictures.children].reverse(), pictures.parentElement, matrix];
    const spills = (box) => box.scrollWidth > box.clientWidth + 2;
    if (!presenting() || !matrix) return;
    tuckToFit(
      view,
      spare.map((each) => [each]),
    );
    if (spills(matrix)) matrix.classList.add("tucked");
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(view);

  function showPictures(misjudged, title) {
    const tile = ({ picture, label, said }) =>
      el(
        "figure",
        {},
        inkSquare(inputsOf(picture, shown)),
        el(
          "figcaption",
          {},
          `${shown.classes[label]} → `,
          el("b", { class: "mistake" }, shown.classes[said]),
        ),
      );
    fill(pictures, misjudged.map(tile));
    lab.$("[data-misjudged-title]").textContent = title;
    fit();
  }

  function cell(count, label, said) {
    if (!count || label === said) return whole(count);
    const words = t("{count} of “{label}” taken for “{said}”", {
      count,
      label: shown.classes[label],
      said: shown.classes[said],
    });
    async function open({ target }) {
      for (const button of node.querySelectorAll("button")) button.ariaPressed = button === target;
      const answer = await ask("misjudged", { label, said });
      if (!answer) return;
      showPictures(answer.misjudged, words);
      // On a phone they lie below the matrix.
      pictures.firstChild?.scrollIntoView({ block: "nearest" });
    }
    return el(
      "button",
      { type: "button", "aria-label": words, "aria-pressed": "false", onclick: open },
      whole(count),
    );
  }

  return {
    frame({ run }) {
      if (run === shown || lab.stage.view !== "score") return;
      shown = run;
      ask.cancel();
      const { held_out: held, training } = run.scores;
      const title = held
        ? t("When it has finished, on held-out pictures")
        : t("When it has finished, on the pictures it learned from");
      fill(
        node,
        el("h2", {}, title),
        el("div", { class: "score-figures" }, scoreFigures(held ?? training)),
        confusionMatrix(held ?? training, run.classes, cell),
      );
      // With ten classes there is no room for words in the corner.
      fill(node.querySelector("th"), el("span", { class: "unseen" }, t("True class")));
      fill(node.querySelector("caption"), t("Rows: the truth. Columns: what it said."));
      showPictures(
        run.misjudged,
        run.misjudged.length
          ? t("Misjudged. Pick a red number for more.")
          : t("No picture is misjudged."),
      );
    },
  };
}
