// The import step for mail: what each file gave, and the questions that only its owner can answer.

import { el } from "../dom.js";
import { menu, mountImportStep, question } from "../import-step.js";
import { t, whole } from "../wording.js";
import { excerpt, tag } from "./text.js";

const FILES_SHOWN = 20;
const ROLES = [
  ["label", t("Label")],
  ["text", t("Text")],
  ["out", t("Leave out")],
];
const HOLDINGS = [
  ["spam", t("Spam")],
  ["ham", t("Ham")],
  ["skip", t("Leave out")],
];

function folderTable(folders, onChoose) {
  const line = ({ name, label, count, first_text: first }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      el(
        "td",
        {},
        menu(`folder ${name}`, HOLDINGS, label, (chosen) => onChoose({ [name]: chosen }), {
          "aria-label": t("What {name} holds", { name }),
        }),
      ),
      el("td", {}, whole(count)),
      el("td", {}, first),
    );
  const heads = [t("Folder"), t("Holds"), t("Emails"), t("The first one")];
  return el(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": t("Folders") },
    el(
      "table",
      { class: "folders" },
      el("thead", {}, el("tr", {}, ...heads.map((head) => el("th", { scope: "col" }, head)))),
      el("tbody", {}, folders.map(line)),
    ),
  );
}

function askAbout(folders, onAnswer) {
  const all = (some, label) => Object.fromEntries(some.map(({ name }) => [name, label]));
  const gmail = folders.filter(({ kind }) => kind === "gmail");
  if (gmail.length)
    return question(t("Which Gmail label means spam?"), [
      ...gmail.map(({ name, count }) => [
        t("{name} ({count})", { name, count }),
        () => onAnswer({ [name]: "spam" }),
      ]),
      [t("None: it is all ham"), () => onAnswer(all(gmail, "ham"))],
    ]);
  const [{ name, count, first_text: first }] = folders;
  if (folders.length === 1)
    return question(
      t("What does “{name}” hold?", { name }),
      HOLDINGS.map(([label, title]) => [title, () => onAnswer({ [name]: label })]),
      t("Emails: {count}. The first begins “{first}”", { count, first }),
    );
  // The mail is sent again with each answer, so the answers go together.
  const answers = {};
  const note = (answer) => {
    Object.assign(answers, answer);
    if (folders.every((folder) => Object.hasOwn(answers, folder.name))) onAnswer(answers);
  };
  const rest = (label) => () => onAnswer({ ...all(folders, label), ...answers });
  return question(
    t("What does each of these hold?"),
    [
      [t("The rest are spam"), rest("spam")],
      [t("The rest are ham"), rest("ham")],
      [t("Leave the rest out"), rest("skip")],
    ],
    folderTable(folders, note),
  );
}

/** `onFile(name, choices)` changes how a file is read, and `onFolders(answers)` what folders hold. */
export function mountReading(node, { onFile, onFolders }) {
  const showStep = mountImportStep(node);

  function file(report, changeable) {
    const { name, label_column: label, text_columns: texts = [], folders = [] } = report;
    const messages = (report.first_rows ?? []).map(([label, text]) =>
      el("li", {}, tag(label), excerpt(text)),
    );
    const shown = {
      key: name,
      title: report.kind ? t("{name}: {spam} spam, {ham} ham", report) : name,
      skipped: report.skipped,
      extra: [
        changeable && folders.length > 0 && folderTable(folders, onFolders),
        messages.length > 0 &&
          el("ul", { class: "lines", "aria-label": t("First emails") }, messages),
      ],
    };
    if (!changeable) return shown;
    const onRole = (column, role) => {
      const others = texts.filter((each) => each !== column);
      const chosen = role === "text" ? [...others, column].sort((a, b) => a - b) : others;
      onFile(name, {
        label_column: role === "label" ? column : label === column ? null : label,
        text_columns: chosen.length ? chosen : null,
      });
    };
    const anew = { label_column: null, text_columns: null };
    return {
      ...shown,
      encoding: report.encoding,
      onEncoding: report.kind !== "xlsx" && ((encoding) => onFile(name, { encoding })),
      format:
        report.kind !== "JSON Lines" && report.format
          ? { ...report.format, decimal: undefined }
          : null,
      onFormat: (format) => onFile(name, { ...(format.delimiter && anew), ...format }),
      columns: report.columns,
      rows: report.rows,
      roles: () => ROLES,
      roleOf: (at) => (at === label ? "label" : texts.includes(at) ? "text" : "out"),
      onRole,
    };
  }

  const files = (reports, isOwn) =>
    reports
      .filter((report, place) => place < FILES_SHOWN || report.skipped.length)
      .slice(0, 5 * FILES_SHOWN)
      .map((report) => file(report, isOwn(report.name)));

  return {
    /** Show a training's files, or nothing for null. Only the visitor's own can be changed. */
    show(training, isOwn) {
      if (!training) return showStep(null);
      const { read, files: reports, duplicates, trained_on: learned } = training;
      const aside = reports
        .flatMap(({ skipped }) => skipped)
        .reduce((n, { count }) => n + count, 0);
      const summary = [
        t("What was read: {spam} spam and {ham} ham.", read),
        aside > 0 && t("Rows or files set aside: {aside}.", { aside }),
        duplicates > 0 &&
          t("Copies set aside, so that none is on both sides: {duplicates}.", { duplicates }),
        t("Emails learned from: {learned}.", { learned }),
      ];
      showStep({ summary: summary.filter(Boolean).join(" "), files: files(reports, isOwn) });
    },
    /** Some refusals can be cured here. */
    refused(error, isOwn) {
      if (error.folders) {
        const questions = [askAbout(error.folders, onFolders)];
        const summary = t("What was read so far");
        showStep({ summary, questions, files: files(error.files, isOwn), urgent: true });
      } else if (error.columns) {
        const table = file({ ...error, name: error.file }, true);
        showStep({ summary: error.message, files: [table], open: true, urgent: true });
      } else showStep(null);
    },
  };
}
