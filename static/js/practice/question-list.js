// The row of numbered buttons that shows how far a student has got.

import { byId, el, fill } from "../dom.js";
import { t } from "../wording.js";

/** `solved` has a flag for each question. */
export function showQuestionList(solved, current, onPick) {
  const button = (done, index) =>
    el(
      "button",
      {
        type: "button",
        class: done && "solved",
        "aria-label": done
          ? t("Question {number}, solved", { number: index + 1 })
          : t("Question {number}", { number: index + 1 }),
        "aria-current": index === current && "step",
        onclick: () => onPick(index),
      },
      index + 1,
    );
  fill(byId("questions"), solved.map(button));
  byId("score").textContent = t("{solved} of {total} solved", {
    solved: solved.filter(Boolean).length,
    total: solved.length,
  });
}
