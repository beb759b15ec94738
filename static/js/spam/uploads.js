// Dropped and chosen files. They stay in the browser, and are no part of the state.

import { Refusal } from "../api.js";
import { showError } from "../channel.js";
import { el, embedded, fill } from "../dom.js";
import { FileError, pickedFiles } from "../picked-files.js";
import { whenChanged } from "../when-changed.js";
import { t } from "../wording.js";
import { remover } from "./text.js";

const ZONES = { data: t("mail"), spam: t("spam"), ham: t("ham"), test: t("test") };
const MAIL_ZONES = Object.keys(ZONES);
const LISTED_SINGLY = 6;

const stamp = ({ files }) =>
  files.map(({ file }) => [file.name, file.size, file.lastModified]).join();

/** `onChange(zone, hadFiles)` follows each change to a zone's files. Unless `open`, it takes none. */
export function mountUploads(root, open, onChange) {
  const zones = Object.fromEntries(
    [...root.querySelectorAll("[data-zone]")].map((zone) => [zone.dataset.zone, zone]),
  );
  // Each is a file or a folder: { id, zone, name, files: [{ rest, file }], choices, complete, refused }.
  let uploads = [];
  let folders = {};
  let count = 0;
  const inZones = (names) => uploads.filter(({ zone }) => names.includes(zone));
  const named = (name) => uploads.find((upload) => upload.name === name);

  function changed(zone, hadFiles) {
    if (!inZones(MAIL_ZONES).length) folders = {};
    onChange(zone, hadFiles);
  }

  function add(zone, picked) {
    const hadFiles = inZones([zone]).length > 0;
    const added = new Map();
    for (const { path, file } of picked) {
      const [name] = path.split("/");
      const key = path === name ? file : name;
      if (!added.has(key)) added.set(key, { id: ++count, zone, name, files: [], choices: {} });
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
      for (let copy = 2; named(upload.name); copy++)
        upload.name = given.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
      uploads.push({ ...upload, stamp: stamp(upload) });
    }
    changed(zone, hadFiles);
  }

  async function take(zone, from) {
    try {
      if (open) add(zone, await pickedFiles(from, embedded("spam-setup").upload_bytes));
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
    document.addEventListener(type, (event) => {
      const elsewhere = !root.offsetParent || event.target.closest("dialog");
      if (elsewhere || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const name = event.target.closest("[data-zone]")?.dataset.zone ?? "data";
      for (const node of [root, zones[name]])
        node.classList.toggle("over", open && type === "dragover");
      if (type === "drop") take(name, event.dataTransfer);
    });
  }

  function fileLine(some) {
    const [{ zone, name }] = some;
    const what = some.length === 1 ? name : t("{count} files", { count: some.length });
    const remove = () => {
      zones[zone].querySelector("input").focus();
      uploads = uploads.filter((upload) => !some.includes(upload));
      changed(zone, true);
    };
    return el(
      "li",
      {},
      el("span", { class: "tag" }, ZONES[zone]),
      el("button", { type: "button", class: "quiet excerpt", "data-source": "files" }, what),
      remover(what, remove),
    );
  }

  const list = whenChanged(() => {
    const lines = MAIL_ZONES.flatMap((zone) => {
      const some = inZones([zone]);
      return some.length > LISTED_SINGLY ? [some] : some.map((upload) => [upload]);
    });
    fill(root.querySelector("#spam-files"), lines.map(fileLine));
  });

  return {
    named,
    show: () => list(uploads.map(({ id }) => id)),
    /** The uploads that go with a source. Test mail goes with any that learns. */
    of: (source) => inZones({ hand: [], saved: ["file"], files: MAIL_ZONES }[source] ?? ["test"]),
    /** What each folder or Gmail label holds. */
    get folders() {
      return folders;
    },
    answer: (answers) => (folders = { ...folders, ...answers }),
    trained({ files }) {
      for (const { name, spam, ham } of files)
        Object.assign(named(name) ?? {}, { complete: spam > 0 && ham > 0, refused: false });
    },
    refused: ({ file }) => Object.assign(named(file) ?? {}, { refused: true }),
  };
}
