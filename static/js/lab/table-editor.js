// /data's ways to give rows: typing, pasting, a file, or blobs.

import { Refusal, channel, showError } from "../api.js";
import { byId } from "../dom.js";
import { FileError, pickedFiles } from "../picked-files.js";
import { newSeed } from "./starting-weights.js";
import { UNREAD, mountTableImport } from "./table-import.js";

// A text box grows sluggish past this, so it shows only the start of a larger table.
const LONGEST_EDITABLE = 300_000;
export const ONLY_A_TABLE = {
  sample: undefined,
  blobs: undefined,
  inputs: undefined,
  targets: undefined,
  logic: undefined,
};

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function tableEditor(lab) {
  const text = lab.$("[name=table]");
  const margin = lab.$("[name=gap]");
  const panel = lab.$("[data-panel=rows]");
  const ask = channel(panel);
  const step = mountTableImport(byId("table-import"), (changes) => lab.edit(changes));
  const firstLine = (table) => table?.slice(0, 2000).split("\n")[0];
  let shown = null;
  let filled = null;
  let examples = [];
  let uploaded = null; // { file, table, encoding }

  /** What suited an example would silently change the numbers of somebody's own rows. */
  function forNewRows() {
    const { experiment } = lab.state;
    const unwanted = Object.keys(experiment).filter((key) =>
      examples.some((example) => same(example.experiment[key], experiment[key])),
    );
    examples = [];
    return { ...UNREAD, ...Object.fromEntries(unwanted.map((key) => [key, undefined])) };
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
    lab.edit({
      ...(!again && forNewRows()),
      ...ONLY_A_TABLE,
      classes: undefined,
      table: answer.table,
    });
  }

  async function upload(from) {
    try {
      const picked = await pickedFiles(from, Number(lab.root.dataset.uploadBytes));
      if (picked.length > 1) throw new FileError("Add one table at a time.");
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
    lab.edit(
      { ...(another && forNewRows()), ...ONLY_A_TABLE, classes: undefined, table: text.value },
      { typed: true },
    );
  });
  // A table too large to edit can still be pasted over.
  text.addEventListener("paste", ({ clipboardData }) => {
    if (text.readOnly)
      lab.edit({ ...forNewRows(), ...ONLY_A_TABLE, table: clipboardData.getData("text") });
  });
  lab.$("[data-upload]").addEventListener("change", async ({ target }) => {
    if (target.files.length) await upload(target);
    target.value = "";
  });
  for (const type of ["dragover", "drop"]) {
    lab.root.parentElement.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop" && text.offsetParent) upload(event.dataTransfer);
    });
  }
  margin.addEventListener("input", () =>
    lab.edit({ blobs: { ...lab.state.experiment.blobs, margin: Number(margin.value) } }),
  );
  lab.$("[data-new-seed]").addEventListener("click", () => lab.edit({ seed: newSeed() }));

  return {
    fill({ experiment }) {
      if (experiment !== filled) ask.cancel(); // a slow upload must not replace a later edit
      filled = experiment;
      const alike = lab.setup.examples.filter((example) =>
        ["sample", "table"].every((key) => example.experiment[key] === experiment[key]),
      );
      if (alike.length) examples = alike;
      if (experiment.table !== undefined) show(experiment.table);
      lab.$("[data-blobs]").hidden = experiment.sample !== "blobs";
      margin.value = experiment.blobs?.margin ?? lab.setup.defaults.blobs.margin;
    },
    report(run) {
      if (run.table?.text) show(run.table.text);
      step.show(run, aboutUpload(run.experiment));
    },
    refused(error) {
      const { experiment } = lab.state;
      if (["table", "label_column"].includes(error.field))
        step.refused(error, experiment, aboutUpload(experiment));
    },
  };
}
