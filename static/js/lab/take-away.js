// The trace, the script and the picture as files, and the way to /practice.

import { goTo } from "../address.js";
import { channel } from "../channel.js";
import { download, isShown } from "../dom.js";
import { savePicture } from "../picture/save.js";

export function takeAway(lab) {
  const panel = lab.$("[data-panel=take]");
  const ask = channel(panel);
  panel.addEventListener("click", async ({ target: { dataset } }) => {
    const picture = [...lab.root.querySelectorAll(".picture :is(.canvas, .network) > svg")].find(
      isShown,
    );
    if (dataset.picture && picture) savePicture(picture, dataset.picture);
    if ("practice" in dataset) goTo("practice", { fromLab: lab.state.experiment });
    const file =
      dataset.export && lab.run && (await ask(`api/export/${dataset.export}`, lab.run.experiment));
    if (file) download(dataset.name, file);
  });
  return {};
}
