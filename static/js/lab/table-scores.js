// The score of a table's run: on its held-out rows, or failing those on the rows it learned from.

import { showScore } from "../scores.js";
import { t } from "../wording.js";

export function tableScores(lab) {
  const panel = lab.$("[data-panel=scores]");

  return {
    report({ table, scores }) {
      const heldOut = scores.held_out?.rows > 0;
      const score = heldOut ? scores.held_out : scores.training;
      panel.hidden = !table || !score.baseline;
      if (panel.hidden || !lab.stage.isOpen("numbers")) return;
      panel.querySelector("h2").textContent = heldOut
        ? t("On held-out rows")
        : t("On the rows it learned from");
      showScore(panel.querySelector(".scores"), score, {
        classes: table.classes,
        names: table.input_columns.map((column) => table.columns[column]),
      });
    },
  };
}
