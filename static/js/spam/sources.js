// Where the weights come from, and the request that makes a filter of it.

import { byId } from "../dom.js";
import { t } from "../wording.js";
import { mountReading } from "./reading.js";
import { recipeFields } from "./recipe.js";
import { learns } from "./state.js";
import { setValue } from "./text.js";
import { mountUploads } from "./uploads.js";

const PASTED = "pasted.csv";
const ALWAYS_LISTED = ["hand", "typed", "inbox"];

/** The mail that the state itself holds, as a list of [zone, text, file name]. */
function mailIn({ source, emails, pasted }) {
  if (source === "pasted") return [["data", pasted, PASTED]];
  const line = ([label, text]) => `${JSON.stringify({ label, text })}\n`;
  const typed = (zone, name) => {
    const own = emails.filter(([, , kept = "data"]) => kept === zone);
    return own.length ? [[zone, own.map(line).join(""), name]] : [];
  };
  return source === "typed"
    ? [...typed("data", "typed.jsonl"), ...typed("test", "held.jsonl")]
    : [];
}

/** `onEdit(changes)` is for what the visitor does, and `onNote(changes)` for what follows from it. */
export function mountSources(root, current, { takesFiles, onEdit, onNote }) {
  const menu = root.querySelector("[name=source]");
  const pasted = root.querySelector("[name=pasted]");
  const uploads = mountUploads(root, takesFiles, filesChanged);
  const isOwn = (name) => name === PASTED || Boolean(uploads.named(name));
  const reading = mountReading(byId("spam-import"), {
    onFile(name, choices) {
      if (name === PASTED) return onEdit({ pasted_as: { ...current().pasted_as, ...choices } });
      Object.assign(uploads.named(name).choices, choices);
      onEdit({});
    },
    onFolders(answers) {
      uploads.answer(answers);
      onEdit({});
    },
  });

  function filesChanged(zone, hadFiles) {
    const { source } = current();
    // A saved filter holds the corrections made before it. A link's file gets the later ones again.
    const linksFile = source === "saved" && !hadFiles;
    if (zone === "file") onEdit({ source: "saved", ...(!linksFile && { corrections: undefined }) });
    else if (zone === "test" && learns(current()) && source !== "files") onEdit({});
    else onEdit({ source: uploads.of("files").length ? "files" : undefined });
  }

  menu.addEventListener("change", () => onEdit({ source: menu.value }));
  pasted.addEventListener("input", () => onEdit({ pasted: pasted.value, pasted_as: undefined }));
  root.addEventListener("click", ({ target }) => {
    const source = target.closest("[data-source]")?.dataset.source;
    if (source) onEdit({ source });
  });

  /** { key, form(more) }, where equal keys give equal filters. Null if the files are not here. */
  function request(state) {
    const { source } = state;
    const [sent, mail] = [uploads.of(source), mailIn(state)];
    if (["files", "saved"].includes(source) && !sent.length) return null;
    const columns = Object.fromEntries(sent.map(({ name, choices }) => [name, choices]));
    if (source === "pasted") columns[PASTED] = { ...state.pasted_as, encoding: "utf-8" };
    const fields = !learns(state)
      ? []
      : [
          ...(["files", "typed", "pasted"].includes(source) ? [] : [["corpus", source]]),
          ["columns", JSON.stringify(columns)],
          ["folders", JSON.stringify(uploads.folders)],
          ...recipeFields(state),
        ];
    function form(more = {}) {
      const body = new FormData();
      for (const { zone, name, files } of sent)
        for (const { rest, file } of files) body.append(zone, file, name + rest);
      for (const [zone, text, name] of mail) body.append(zone, new Blob([text]), name);
      for (const [name, value] of [...fields, ...Object.entries(more)]) body.append(name, value);
      return body;
    }
    return { form, key: JSON.stringify([sent.map(({ id }) => id), mail, fields]) };
  }

  return {
    request,
    show(state) {
      const atHand = (source) =>
        source === "pasted"
          ? Boolean(state.pasted)
          : ["files", "saved"].includes(source) && uploads.of(source).length > 0;
      for (const option of menu.options)
        option.hidden =
          ![...ALWAYS_LISTED, state.source].includes(option.value) && !atHand(option.value);
      menu.value = state.source;
      root.querySelector("#spam-source").textContent = menu.selectedOptions[0].text;
      setValue(pasted, state.pasted);
      uploads.show();
    },
    /** Show what a training read, or with null nothing. */
    read(training) {
      reading.show(training, isOwn);
      if (!training) return;
      uploads.trained(training);
      const report = training.files.find(({ name, format }) => name === PASTED && format);
      if (!report || current().source !== "pasted") return;
      // A link keeps the format that was settled on, whatever later readers would guess.
      const {
        label_column,
        text_columns,
        format: { delimiter, skip, header },
      } = report;
      onNote({ pasted_as: { delimiter, skip, header, label_column, text_columns } });
    },
    refused(error) {
      reading.refused(error, isOwn);
      uploads.refused(error);
    },
    leftOutOfLinks() {
      const { source } = current();
      if (source !== "files" && source !== "saved" && !uploads.of(source).length) return null;
      return t(
        "The link holds the typed email, the settings and the corrections, but not your files: whoever opens it must add them. The server keeps the filter’s words and weights for a while.",
      );
    },
  };
}
