// The row of numbered buttons that shows how far a student has got.

import { byId, el, fill } from "../dom.js";

/** `solved` has a flag for each question. */
export function showQuestionList(solved, current, onPick) {
  const button = (done, index) =>
    el(
      "button",
      {
        type: "button",
        class: done && "solved",
        "aria-label": `Question ${index + 1}${done ? ", solved" : ""}`,
        "aria-current": index === current && "step",
        onclick: () => onPick(index),
      },
      index + 1,
    );
  fill(byId("questions"), solved.map(button));
  byId("score").textContent = `${solved.filter(Boolean).length} of ${solved.length} solved`;
}
