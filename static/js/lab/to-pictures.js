// The offer to open a table on /pictures, where its columns could be a square of pixels.

import { goTo } from "../address.js";
import { channel } from "../channel.js";
import { LARGEST_SIDE, SMALLEST_SIDE } from "../pad.js";

export function toPictures(lab) {
  const button = lab.$("[data-to-pictures]");
  const ask = channel(button.parentElement);

  button.addEventListener("click", async () => {
    const form = new FormData();
    form.append("table", new Blob([lab.run.experiment.table]), "table.csv");
    form.append("label_column", lab.run.table.label_column);
    const answer = await ask("api/pictures/read", form);
    if (answer) goTo("pictures", { experiment: { upload: answer.upload } });
  });

  return {
    report({ table, experiment }) {
      const side = Math.sqrt(table?.columns.length - 1);
      const square = Number.isInteger(side) && side >= SMALLEST_SIDE && side <= LARGEST_SIDE;
      const suits = square && experiment.table && table.classes.length > 1;
      button.hidden = !suits || table.word_columns.length > 0;
    },
  };
}
