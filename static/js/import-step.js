// The import step: how a table or a mailbox was understood, and the means to correct that.
// It holds no state. A page describes what was read, and is called back with each choice.

import { el, fill } from "./dom.js";
import { t } from "./wording.js";

const COLUMNS_AT_A_TIME = 30;

const DELIMITERS = [
  [",", t("Commas")],
  [";", t("Semicolons")],
  ["\t", t("Tabs")],
  ["|", t("Bars")],
  [" ", t("Spaces")],
  ["\n", t("Nothing: one cell a line")],
];
const DECIMAL_MARKS = [
  [".", t("Point: 1,234.5")],
  [",", t("Comma: 1.234,5")],
];
const ENCODINGS = [
  [null, t("Automatic")],
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["cp1252", t("Western (Windows-1252)")],
  ["cp1250", t("Central European (Windows-1250)")],
  ["cp1251", t("Cyrillic (Windows-1251)")],
  ["cp1253", t("Greek (Windows-1253)")],
  ["cp1254", t("Turkish (Windows-1254)")],
  ["cp1255", t("Hebrew (Windows-1255)")],
  ["cp1256", t("Arabic (Windows-1256)")],
  ["cp874", t("Thai (Windows-874)")],
  ["gb18030", t("Simplified Chinese (GBK)")],
  ["big5hkscs", t("Traditional Chinese (Big5)")],
  ["cp932", t("Japanese (Shift JIS)")],
  ["cp949", t("Korean (EUC-KR)")],
];

/** A menu of [value, title] options. `key` lets it keep the focus when the step is redrawn. */
export function menu(key, options, value, onChoose, attributes = {}) {
  const known = options.some(([each]) => each === value);
  const onchange = ({ target }) => onChoose(options[target.value][0]);
  return el(
    "select",
    { "data-key": key, onchange, ...attributes },
    !known && el("option", { selected: true, disabled: true }, t("Not settled")),
    options.map(([each, title], at) =>
      el("option", { value: at, selected: each === value }, title),
    ),
  );
}

/** Something that the reader cannot tell, with a button for each [title, onChoose] answer.
 * `more` is a hint, or a node to stand above the buttons. */
export const question = (text, answers, more) =>
  el(
    "div",
    { class: "import-question caution", role: "group", "aria-label": text },
    el("b", {}, text),
    more instanceof Node && more,
    answers.map(([title, onChoose]) =>
      el("button", { type: "button", "data-once": true, onclick: () => onChoose() }, title),
    ),
    typeof more === "string" && el("span", { class: "hint" }, more),
  );

function formatFields({ key, format, encoding, onFormat, onEncoding }) {
  const field = (title, control) => el("label", { class: "field" }, title, control);
  const part = (name, options) =>
    menu(`${key} ${name}`, options, format[name], (value) => onFormat({ [name]: value }));
  const onHeader = ({ target }) => onFormat({ header: target.checked });
  const onSkip = ({ target }) => target.reportValidity() && onFormat({ skip: target.value - 1 });
  const start = { type: "number", min: 1, max: 100_000, required: true, onchange: onSkip };
  return el(
    "div",
    { class: "row" },
    format?.delimiter && field(t("Cells are parted by"), part("delimiter", DELIMITERS)),
    format && [
      field(
        t("The table starts at row"),
        el("input", { ...start, value: format.skip + 1, "data-key": `${key} skip` }),
      ),
      el(
        "label",
        { class: "check" },
        el("input", {
          type: "checkbox",
          checked: format.header,
          onchange: onHeader,
          "data-key": `${key} header`,
        }),
        t("That row is a header"),
      ),
    ],
    format?.decimal !== undefined && field(t("Decimal mark"), part("decimal", DECIMAL_MARKS)),
    onEncoding &&
      field(
        t("Encoding"),
        menu(`${key} encoding`, ENCODINGS, encoding?.replace("-sig", "") ?? null, onEncoding),
      ),
  );
}

/** The first rows under each column's name and role. A wide table shows some columns at a time. */
function preview({ key, columns, rows, roles, roleOf, onRole }, firstColumn, turnTo) {
  const places = [...columns.keys()].slice(firstColumn, firstColumn + COLUMNS_AT_A_TIME);
  const head = (at) =>
    el(
      "th",
      { scope: "col", "data-role": roleOf(at) },
      el("span", {}, columns[at]),
      menu(`${key} column ${at}`, roles(at), roleOf(at), (role) => onRole(at, role), {
        "aria-label": t("Role of {column}", { column: columns[at] }),
      }),
    );
  const line = (row) =>
    el(
      "tr",
      {},
      places.map((at) => el("td", { "data-role": roleOf(at) }, row[at])),
    );
  const pages = [...columns.keys()]
    .filter((at) => at % COLUMNS_AT_A_TIME === 0)
    .map((at) => [at, `${at + 1}–${Math.min(columns.length, at + COLUMNS_AT_A_TIME)}`]);
  return [
    pages.length > 1 &&
      el(
        "label",
        { class: "check" },
        t("Columns"),
        menu(`${key} page`, pages, firstColumn, turnTo),
      ),
    el(
      "div",
      { class: "scroll", tabindex: 0, role: "group", "aria-label": t("First rows") },
      el(
        "table",
        { class: "preview" },
        el("thead", {}, el("tr", {}, places.map(head))),
        el("tbody", {}, rows.map(line)),
      ),
    ),
  ];
}

function setAside({ reason, count, examples }) {
  const [why, names] = [reason.replace(/\.$/, ""), examples.join(", ")];
  const more = count - examples.length;
  return el(
    "li",
    {},
    more > 0 && examples.length > 1
      ? t("Set aside {count} ({why}): {names} and {more} more.", { count, why, names, more })
      : t("Set aside {count} ({why}): {names}.", { count, why, names }),
  );
}

/**
 * Gives `show(step)`, which draws the step in `node`, or hides it for null.
 *
 * step: { summary, questions, files, open, urgent }. `open` unfolds it, `urgent` scrolls to it.
 * A file: { key, title, skipped, extra, encoding, onEncoding }, and if it is a table also
 * { format, columns, rows, roles, roleOf, onRole, onFormat }. Any but `key` may be left out.
 */
export function mountImportStep(node) {
  const [asked, summary] = [el("div", { class: "stack", role: "status" }), el("summary")];
  const body = el("div", { class: "stack" });
  const fold = el("details", {}, summary, body);
  const firstColumns = new Map();
  let step = null;
  fill(node, asked, fold);

  function file(about) {
    const turnTo = (column) => {
      firstColumns.set(about.key, column);
      drawFiles();
    };
    const first = firstColumns.get(about.key);
    return el(
      "div",
      { class: "stack" },
      about.title && el("h2", {}, about.title),
      formatFields(about),
      about.columns?.length > 0 && preview(about, first < about.columns.length ? first : 0, turnTo),
      about.extra,
      about.skipped?.length > 0 && el("ul", { class: "hint" }, about.skipped.map(setAside)),
    );
  }

  function drawFiles() {
    const focus = body.contains(document.activeElement) && document.activeElement.dataset.key;
    const scrolls = [...body.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
    fill(body, fold.open && step?.files.map(file));
    body.querySelectorAll(".scroll").forEach((box, at) => (box.scrollLeft = scrolls[at] ?? 0));
    if (focus) body.querySelector(`[data-key="${CSS.escape(focus)}"]`)?.focus();
  }

  fold.addEventListener("toggle", drawFiles);

  return function show(next) {
    step = next;
    node.hidden = !step;
    fill(asked, step?.questions);
    summary.textContent = step?.summary ?? "";
    if (step?.open) fold.open = true;
    drawFiles();
    if (step?.urgent) node.scrollIntoView({ block: "nearest" });
  };
}
