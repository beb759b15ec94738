// /data's ways to give rows: typing, pasting, a file, or blobs.

import { Refusal } from "../api.js";
import { channel, showError } from "../channel.js";
import { byId } from "../dom.js";
import { FileError, onDropOrPick, pickedFiles } from "../picked-files.js";
import { t } from "../wording.js";
import { exampleOf, withoutExample } from "./own-settings.js";
import { newSeed } from "./starting-weights.js";
import { UNREAD, mountTableImport, settledReading } from "./table-import.js";

// A text box grows sluggish past this, so it shows only the start of a larger table.
const LONGEST_EDITABLE = 300_000;
export const ONLY_A_TABLE = {
  sample: undefined,
  blobs: undefined,
  inputs: undefined,
  targets: undefined,
  logic: undefined,
};

export function tableEditor(lab) {
  const text = lab.$("[name=table]");
  const margin = lab.$("[name=gap]");
  const panel = lab.$("[data-drawer=table]");
  const ask = channel(panel);
  const step = mountTableImport(byId("table-import"), (changes) => lab.edit(changes));
  const firstLine = (table) => table?.slice(0, 2000).split("\n")[0];
  let shown = null;
  let filled = null;
  let uploaded = null; // { file, table, encoding }

  /** What suited an example would silently change the numbers of somebody's own rows. */
  function useTable(table, { another, typed }) {
    const ofOtherRows = { weights: undefined, bias: undefined, multiclass: undefined };
    const fresh = another && { ...withoutExample(lab), ...ofOtherRows, ...UNREAD };
    // Whoever brings rows wants to know how it does on them, so this opens at the end.
    const options = another && { step: null, also: { example: undefined, output: undefined } };
    lab.edit({ ...fresh, ...ONLY_A_TABLE, classes: undefined, table }, { typed, ...options });
  }

  function show(table) {
    if (table === shown) return;
    shown = table;
    text.readOnly = table.length > LONGEST_EDITABLE;
    text.value = text.readOnly ? `${table.slice(0, 2000)}…` : table;
    lab.$("[data-clipped]").hidden = !text.readOnly;
  }

  /** With an encoding, the same file is read again, and the choices made for it still hold. */
  async function send(file, encoding) {
    const form = new FormData();
    form.append("table", file);
    if (encoding) form.append("encoding", encoding);
    const answer = await ask("api/table", form);
    if (!answer) return;
    const again = uploaded?.file === file && uploaded.table === lab.state.experiment.table;
    uploaded = { file, ...answer };
    useTable(answer.table, { another: !again });
  }

  async function upload(from) {
    try {
      const picked = await pickedFiles(from, Number(lab.root.dataset.uploadBytes));
      if (picked.length > 1) throw new FileError(t("Add one table at a time."));
      await send(picked[0].file);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      showError(panel, new Refusal({ message: error.message, field: "table" }));
    }
  }

  const aboutUpload = ({ table }) =>
    uploaded?.table === table && table !== undefined
      ? {
          encoding: uploaded.encoding,
          onEncoding: uploaded.encoding && ((encoding) => send(uploaded.file, encoding)),
        }
      : null;

  text.addEventListener("input", () => {
    // A choice of columns belongs to the table that it was made for.
    const another = firstLine(text.value) !== firstLine(shown);
    shown = text.value;
    useTable(text.value, { another, typed: true });
  });
  // A table too large to edit can still be pasted over.
  text.addEventListener("paste", ({ clipboardData }) => {
    if (text.readOnly) useTable(clipboardData.getData("text"), { another: true });
  });
  onDropOrPick(lab.$("[data-upload]"), (from) => lab.canEdit && upload(from));
  margin.addEventListener("input", () =>
    lab.edit({ blobs: { ...lab.state.experiment.blobs, margin: Number(margin.value) } }),
  );
  lab.$("[data-new-seed]").addEventListener("click", () => lab.edit({ seed: newSeed() }));

  return {
    fill({ experiment }) {
      if (experiment !== filled) ask.cancel(); // a slow upload must not replace a later edit
      filled = experiment;
      if (experiment.table !== undefined) show(experiment.table);
      lab.$("[data-blobs]").hidden = experiment.sample !== "blobs";
      margin.value = experiment.blobs?.margin ?? lab.setup.defaults.blobs.margin;
    },
    report(run) {
      if (run.table?.text) show(run.table.text);
      const isExample = Boolean(exampleOf(lab));
      step.show(!isExample || lab.stage.isOpen("table") ? run : {}, aboutUpload(run.experiment));
      if (lab.upToDate && run.experiment.table && !isExample) lab.settle(settledReading(run));
    },
    refused(error) {
      const { experiment } = lab.state;
      if (["table", "label_column"].includes(error.field))
        step.refused(error, experiment, aboutUpload(experiment));
    },
  };
}
