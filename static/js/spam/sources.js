// Where the mail comes from: typed emails, dropped files or a corpus. Files stay in the browser.

import { el, fill, say } from "../dom.js";
import { counted } from "../wording.js";
import { excerpt, remover, tag } from "./text.js";

const MAIL_ZONES = ["data", "spam", "ham", "test"];

/** `onEdit(changes)` asks for a new training; `current()` gives the state. */
export function mountSources(root, current, onEdit) {
  const typed = root.querySelector("#spam-typed");
  const another = typed.querySelector("input");
  const zones = Object.fromEntries(
    [...root.querySelectorAll("[data-zone]")].map((zone) => [zone.dataset.zone, zone]),
  );
  const files = Object.fromEntries(Object.keys(zones).map((name) => [name, []]));
  const columns = new Map();
  const hasMail = () => MAIL_ZONES.some((name) => files[name].length);

  let lackingAClass = false;

  function put(name, chosen) {
    // New labelled mail takes the old one's place, unless the page has asked for the other class.
    const adds =
      chosen.length > 0 && (["spam", "ham"].includes(name) || (name === "data" && lackingAClass));
    const names = new Set([...chosen].map((file) => file.name));
    files[name] = [...(adds ? files[name].filter((file) => !names.has(file.name)) : []), ...chosen];
    lackingAClass = false;
    for (const file of chosen) columns.delete(file.name);
    const { source } = current();
    if (name === "test" && !["hand", "saved", "files"].includes(source)) onEdit({});
    else onEdit({ source: name === "file" ? "saved" : hasMail() ? "files" : "hand" });
  }

  for (const [name, zone] of Object.entries(zones)) {
    zone.addEventListener("change", ({ target }) => {
      if (target.files.length) put(name, target.files);
      target.value = "";
    });
  }

  // A file that misses the zones counts as labelled mail, and does not replace the page.
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const name = event.target.closest("[data-zone]")?.dataset.zone ?? "data";
      zones[name].classList.toggle("over", type === "dragover");
      if (type === "drop") put(name, event.dataTransfer.files);
    });
  }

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

  function fileLine(name) {
    const what =
      files[name].length === 1 ? files[name][0].name : counted(files[name].length, "file");
    const remove = () => {
      zones[name].querySelector("input").focus();
      put(name, []);
    };
    const use = el(
      "button",
      { type: "button", class: "quiet excerpt", "data-source": "files" },
      what,
    );
    return el(
      "li",
      {},
      el("span", { class: "tag" }, name === "data" ? "mail" : name),
      use,
      remover(what, remove),
    );
  }

  function show({ source, emails }) {
    for (const button of root.querySelectorAll(".source"))
      button.setAttribute("aria-pressed", button.dataset.source === source);
    for (const name of MAIL_ZONES)
      zones[name].classList.toggle("filled", source === "files" && files[name].length > 0);
    typed.hidden = source !== "typed";
    fill(typed.querySelector("ul"), emails.map(typedLine));
    fill(
      root.querySelector("#spam-files"),
      MAIL_ZONES.filter((name) => files[name].length).map(fileLine),
    );
  }

  /** A form with the state's mail or saved filter in it, or null if its files are not here. */
  function form({ source, emails }) {
    const body = new FormData();
    if (source === "saved") {
      if (!files.file.length) return null;
      body.append("file", files.file[0]);
    } else if (source === "files") {
      if (!hasMail()) return null;
    } else if (source === "typed") {
      const lines = emails.map(([label, text]) => `${JSON.stringify({ label, text })}\n`);
      if (lines.length) body.append("data", new Blob(lines), "typed.jsonl");
    } else {
      body.append("corpus", source);
    }
    if (source === "saved") return body;
    for (const name of source === "files" ? MAIL_ZONES : ["test"])
      for (const file of files[name]) body.append(name, file);
    body.append("columns", JSON.stringify(Object.fromEntries(columns)));
    return body;
  }

  function chooseColumns(file, choice) {
    columns.set(file, choice);
    onEdit({});
  }

  return {
    show,
    form,
    chooseColumns,
    refused: ({ missing }) => (lackingAClass = Boolean(missing)),
  };
}
