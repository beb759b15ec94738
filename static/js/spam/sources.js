// Where the mail comes from: typed emails, dropped files or a corpus. Files stay in the browser.

import { Refusal, showError } from "../api.js";
import { el, embedded, fill, say } from "../dom.js";
import { FileError, pickedFiles } from "../picked-files.js";
import { whole } from "../wording.js";
import { excerpt, remover, tag } from "./text.js";

const MAIL_ZONES = ["data", "spam", "ham", "test"];
const PASTED = "pasted.csv";
const LISTED_SINGLY = 6;

const stamp = ({ files }) =>
  files.map(({ file }) => [file.name, file.size, file.lastModified]).join();

/** `onEdit(changes)` asks for a new training, and `onType(changes)` only keeps what was typed. */
export function mountSources(root, current, onEdit, onType) {
  const typed = root.querySelector("#spam-typed");
  const another = typed.querySelector("input");
  const pasted = root.querySelector("[name=pasted]");
  const zones = Object.fromEntries(
    [...root.querySelectorAll("[data-zone]")].map((zone) => [zone.dataset.zone, zone]),
  );
  // Each is a file or a folder: { zone, name, files: [{ rest, file }], choices, complete, refused }.
  let uploads = [];
  let folders = {};
  const inZones = (names) => uploads.filter(({ zone }) => names.includes(zone));

  function changed(zone) {
    const { source } = current();
    if (!inZones(MAIL_ZONES).length) folders = {};
    if (zone === "test" && !["hand", "saved", "files"].includes(source)) onEdit({});
    else if (zone === "file") onEdit({ source: "saved" });
    else onEdit({ source: inZones(MAIL_ZONES).length ? "files" : "hand" });
  }

  function add(zone, picked) {
    const added = new Map();
    for (const { path, file } of picked) {
      const [name] = path.split("/");
      const key = path === name ? file : name;
      if (!added.has(key)) added.set(key, { zone, name, files: [], choices: {} });
      added.get(key).files.push({ rest: path.slice(name.length), file });
    }
    const names = [...added.values()].map(({ name }) => name);
    // Mail adds up, but a new collection takes the place of one that was whole in itself.
    const gives = (old) =>
      zone === "file" ||
      old.refused ||
      (old.complete && zone === "data" && !names.includes(old.name));
    uploads = uploads.filter((old) => old.zone !== zone || !gives(old));
    for (const upload of added.values()) {
      if (inZones([zone]).some((old) => old.stamp === stamp(upload))) continue;
      // Apple Mail calls every export `mbox`.
      const given = upload.name;
      for (let copy = 2; uploads.some(({ name }) => name === upload.name); copy++)
        upload.name = given.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
      uploads.push({ ...upload, stamp: stamp(upload) });
    }
    changed(zone);
  }

  async function take(zone, from) {
    try {
      add(zone, await pickedFiles(from, embedded("spam-setup").upload_bytes));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      showError(root, new Refusal({ message: error.message, field: zone }));
    }
  }

  root.addEventListener("change", async ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    await take(target.closest("[data-zone]")?.dataset.zone ?? "data", target);
    target.value = "";
  });

  // A file that misses the zones counts as labelled mail, and does not replace the page.
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.parentElement.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const name = event.target.closest("[data-zone]")?.dataset.zone ?? "data";
      zones[name].classList.toggle("over", type === "dragover");
      if (type === "drop") take(name, event.dataTransfer);
    });
  }

  pasted.addEventListener("input", () => onType({ pasted: pasted.value, pasted_as: {} }));

  root.addEventListener("click", ({ target }) => {
    const source = target.closest("[data-source]")?.dataset.source;
    if (source) onEdit({ source });
    const label = target.dataset.add;
    if (!label) return;
    const text = another.value.trim();
    say(typed.querySelector("[data-error]"), text ? null : "Type an email first.");
    another.value = "";
    another.focus();
    if (text) onEdit({ emails: [[label, text], ...current().emails] });
  });

  function typedLine([label, text], place) {
    const remove = () => {
      another.focus();
      onEdit({ emails: current().emails.toSpliced(place, 1) });
    };
    return el("li", {}, tag(label), excerpt(text), remover(`“${text}”`, remove));
  }

  function fileLine(some) {
    const [{ zone, name }] = some;
    const what = some.length === 1 ? name : `${whole(some.length)} files`;
    const remove = () => {
      zones[zone].querySelector("input").focus();
      uploads = uploads.filter((upload) => !some.includes(upload));
      changed(zone);
    };
    return el(
      "li",
      {},
      el("span", { class: "tag" }, zone === "data" ? "mail" : zone),
      el("button", { type: "button", class: "quiet excerpt", "data-source": "files" }, what),
      remover(what, remove),
    );
  }

  function show({ source, emails, pasted: text }) {
    for (const button of root.querySelectorAll(".source"))
      button.setAttribute("aria-pressed", button.dataset.source === source);
    const lines = MAIL_ZONES.flatMap((zone) => {
      const some = inZones([zone]);
      zones[zone].classList.toggle("filled", source === "files" && some.length > 0);
      return some.length > LISTED_SINGLY ? [some] : some.map((upload) => [upload]);
    });
    typed.hidden = source !== "typed";
    if (pasted.value !== text) pasted.value = text;
    if (source === "pasted") pasted.closest("details").open = true;
    fill(typed.querySelector("ul"), emails.map(typedLine));
    fill(root.querySelector("#spam-files"), lines.map(fileLine));
  }

  /** A form with the state's mail or saved filter in it, or null if its files are not here. */
  function form({ source, emails, pasted: text, pasted_as: pastedAs }) {
    const body = new FormData();
    const sent = inZones({ saved: ["file"], files: MAIL_ZONES }[source] ?? ["test"]);
    for (const { zone, name, files } of sent)
      for (const { rest, file } of files) body.append(zone, file, name + rest);
    if (source === "saved") return sent.length ? body : null;
    const columns = Object.fromEntries(sent.map(({ name, choices }) => [name, choices]));
    if (source === "files") {
      if (!sent.length) return null;
    } else if (source === "typed") {
      const lines = emails.map(([label, text]) => `${JSON.stringify({ label, text })}\n`);
      if (lines.length) body.append("data", new Blob(lines), "typed.jsonl");
    } else if (source === "pasted") {
      body.append("data", new Blob([text]), PASTED);
      columns[PASTED] = { ...pastedAs, encoding: "utf-8" };
    } else {
      body.append("corpus", source);
    }
    body.append("columns", JSON.stringify(columns));
    body.append("folders", JSON.stringify(folders));
    return body;
  }

  const named = (name) => uploads.find((upload) => upload.name === name);

  return {
    show,
    form,
    isOwn: (name) => name === PASTED || Boolean(named(name)),
    chooseForFile(name, choices) {
      if (name === PASTED) return onEdit({ pasted_as: { ...current().pasted_as, ...choices } });
      Object.assign(named(name).choices, choices);
      onEdit({});
    },
    chooseFolders(answers) {
      folders = { ...folders, ...answers };
      onEdit({});
    },
    trained({ files }) {
      for (const { name, spam, ham, format, label_column, text_columns } of files) {
        Object.assign(named(name) ?? {}, { complete: spam > 0 && ham > 0, refused: false });
        if (name !== PASTED || !format) continue;
        // A link keeps the format that was settled on, whatever later readers would guess.
        const { delimiter, skip, header } = format;
        onType({ pasted_as: { delimiter, skip, header, label_column, text_columns } }, true);
      }
    },
    refused: ({ file }) => Object.assign(named(file) ?? {}, { refused: true }),
  };
}
