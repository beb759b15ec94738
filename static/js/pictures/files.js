// Pictures from a file. The server keeps them for a while, and the state holds only their id.

import { Refusal } from "../api.js";
import { channel, showError } from "../channel.js";
import { onlyThese } from "../lab/own-settings.js";
import { FileError, onDropOrPick, pickedFiles } from "../picked-files.js";
import { whatLinksLeaveOut } from "../share.js";
import { t } from "../wording.js";
import { AFRESH } from "./examples.js";

export function files(lab) {
  const panel = lab.$("[data-files]");
  const ask = channel(panel);
  let sent = null; // { picked, upload }, to send again once the server has let go of it
  let filled = null;

  async function send(picked) {
    const form = new FormData();
    for (const { file } of picked) form.append("table", file);
    const { upload } = (await ask("api/pictures/read", form)) ?? {};
    if (!upload) return;
    lab.$("[data-examples]").close();
    sent = { picked, upload };
    if (upload === lab.state.experiment.upload)
      return lab.edit({}, { quietly: true, step: lab.store.step });
    const also = { ...AFRESH, file: picked[0].file.name };
    lab.edit(onlyThese(lab, { upload }), { step: null, also });
  }

  onDropOrPick(lab.$("[data-upload]"), async (from) => {
    try {
      // They are sent at once, and copying MNIST first would add a tenth to the wait.
      const most = Number(lab.root.dataset.uploadBytes);
      if (lab.canEdit) await send(await pickedFiles(from, most, { copy: false }));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      showError(panel, new Refusal({ message: error.message, field: "table" }));
    }
  });

  whatLinksLeaveOut(() =>
    lab.state.experiment.upload
      ? t(
          "The link does not hold your file. Anyone with the link can see its pictures until {minutes} minutes after the last training. Then they must add the same file.",
          { minutes: Number(lab.root.dataset.keptMinutes) },
        )
      : null,
  );

  return {
    fill({ experiment }) {
      if (experiment !== filled) ask.cancel(); // a slow upload must not replace a later choice
      filled = experiment;
    },
    refused({ field }) {
      if (field !== "upload" || sent?.upload !== lab.state.experiment.upload) return;
      const { picked } = sent;
      sent = null;
      send(picked);
    },
  };
}
