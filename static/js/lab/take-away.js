// The trace and the script as files, and the way to /practice.

import { goTo } from "../address.js";
import { channel } from "../api.js";
import { download } from "../dom.js";

export function takeAway(lab) {
  const ask = channel(lab.$("#lab-take"));
  for (const button of lab.root.querySelectorAll("[data-export]")) {
    button.addEventListener("click", async () => {
      const file =
        lab.run && (await ask(`api/export/${button.dataset.export}`, lab.run.experiment));
      if (file) download(button.dataset.name, file);
    });
  }
  lab
    .$("[data-practice]")
    .addEventListener("click", () => goTo("practice", { fromLab: lab.stored.experiment }));
  return {};
}
