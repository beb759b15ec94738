// How a model does on rows with known labels: beside a baseline, class by class, and row by row.

import { el, fill } from "./dom.js";
import { columnHead, line, rowHead, sections } from "./tables.js";
import { percent, whole } from "./wording.js";

const rounded = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 4 }).format;

const figure = (number, words) => el("p", {}, el("b", {}, number), " ", el("span", {}, words));
const scrolling = (name, ...content) =>
  el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name }, content);

/** The score and its baseline in one sentence. */
export function scoreSentence(score, heldOut) {
  const { rows, right, ties, rms_error: error, baseline } = score;
  const which = heldOut ? "Held out (hollow)" : "Training";
  if (!rows) return "Held out: no class has a row to spare.";
  if (error !== undefined) return `${which}: a typical error of ${rounded(error)}.`;
  return [
    `${which}: ${whole(right)} of ${whole(rows)} right (${percent(right, rows)}).`,
    ties > 0 && `Ties: ${whole(ties)}.`,
    heldOut &&
      baseline &&
      `Always saying “${baseline.class}” gets ${percent(baseline.right, rows)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function figures({ rows, right, rms_error: error, baseline }) {
  if (error !== undefined)
    return [
      figure(rounded(error), `root mean square error, over ${whole(rows)}`),
      figure(rounded(baseline.rms_error), "for always saying the mean"),
    ];
  return [
    figure(percent(right, rows), `right, out of ${whole(rows)}`),
    figure(
      percent(baseline.right, rows),
      `for always saying “${baseline.class}”, the commonest class`,
    ),
  ];
}

function confusionMatrix({ confusion }, classes) {
  const cell = (count, row, column) =>
    el("td", { class: !count ? "hint" : row === column ? "good" : "mistake" }, whole(count));
  const lines = confusion.map((counts, row) =>
    line([rowHead(classes[row]), ...counts.map((count, column) => cell(count, row, column))]),
  );
  const caption = el("caption", {}, "True classes, and what the model said");
  const heads = [columnHead("True ↓ said →"), ...classes];
  return scrolling("Confusion matrix", el("table", {}, caption, sections(heads, lines)));
}

function misjudgedRows({ misjudged, rows, right }, names) {
  if (!misjudged.length) return el("p", { class: "hint" }, "No row is misjudged.");
  const lines = misjudged.map((each) =>
    line([
      rowHead(whole(each.file_row)),
      each.label,
      el("td", { class: "mistake" }, each.said ?? "a tie"),
      ...each.cells,
    ]),
  );
  const title =
    misjudged.length < rows - right
      ? `The first ${whole(misjudged.length)} of ${whole(rows - right)} misjudged rows`
      : "Misjudged rows";
  const heads = [
    "Row of the file",
    "True label",
    "Said",
    ...names.slice(0, misjudged[0].cells.length),
  ];
  return scrolling(title, el("table", {}, el("caption", {}, title), sections(heads, lines)));
}

/** Draw a score in `node`. `names` head its misjudged rows' cells. */
export function showScore(node, score, { classes, names }) {
  fill(
    node,
    el("div", { class: "score-figures" }, figures(score)),
    score.confusion && [confusionMatrix(score, classes), misjudgedRows(score, names)],
  );
}
