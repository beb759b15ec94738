// How a model does on rows with known labels: beside a baseline, class by class, and row by row.

import { el, fill } from "./dom.js";
import { columnHead, line, rowHead, sections } from "./tables.js";
import { percent, rounded, t, whole } from "./wording.js";

const figure = (number, words) => el("p", {}, el("b", {}, number), " ", el("span", {}, words));
const scrolling = (name, ...content) =>
  el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name }, content);

/** A run's scores in a few sentences. */
export function scoreSentences({ training, held_out: held }) {
  const blanks = ({ rows, right, rms_error: error }) => ({
    rows,
    right,
    share: percent(right, rows),
    error: rounded(error),
  });
  const ofValues = training.rms_error !== undefined;
  const sentences = [
    ofValues
      ? t("Training: a typical error of {error}.", blanks(training))
      : t("Training: {right} of {rows} right ({share}).", blanks(training)),
  ];
  if (held?.rows === 0) sentences.push(t("Held out: no class has a row to spare."));
  else if (held && ofValues)
    sentences.push(t("Held out (hollow): a typical error of {error}.", blanks(held)));
  else if (held)
    sentences.push(t("Held out (hollow): {right} of {rows} right ({share}).", blanks(held)));
  if (held?.baseline?.class) {
    const baseline = { name: held.baseline.class, share: percent(held.baseline.right, held.rows) };
    sentences.push(t("Always saying “{name}” gets {share}.", baseline));
  }
  const ties = (training.ties ?? 0) + (held?.ties ?? 0);
  return ties ? [...sentences, t("Ties: {count}.", { count: ties })] : sentences;
}

export function scoreFigures({ rows, right, rms_error: error, baseline }) {
  if (error !== undefined)
    return [
      figure(rounded(error), t("root mean square error, over {rows}", { rows })),
      figure(rounded(baseline.rms_error), t("for always saying the mean")),
    ];
  return [
    figure(percent(right, rows), t("right, out of {rows}", { rows })),
    figure(
      percent(baseline.right, rows),
      t("for always saying “{name}”, the commonest class", { name: baseline.class }),
    ),
  ];
}

/** `content(count, row, column)` may put something other than its count in a cell. */
export function confusionMatrix({ confusion }, classes, content = (count) => whole(count)) {
  const cell = (count, row, column) =>
    el(
      "td",
      { class: !count ? "hint" : row === column ? "good" : "mistake" },
      content(count, row, column),
    );
  const lines = confusion.map((counts, row) =>
    line([rowHead(classes[row]), ...counts.map((count, column) => cell(count, row, column))]),
  );
  const caption = el("caption", {}, t("True classes, and what the model said"));
  const heads = [columnHead(t("True ↓ said →")), ...classes];
  return scrolling(t("Confusion matrix"), el("table", {}, caption, sections(heads, lines)));
}

function misjudgedRows({ misjudged, rows, right }, names) {
  if (!misjudged.length) return el("p", { class: "hint" }, t("No row is misjudged."));
  const lines = misjudged.map((each) =>
    line([
      rowHead(whole(each.file_row)),
      each.label,
      el("td", { class: "mistake" }, each.said ?? t("a tie")),
      ...each.cells,
    ]),
  );
  const title =
    misjudged.length < rows - right
      ? t("The first {count} of {total} misjudged rows", {
          count: misjudged.length,
          total: rows - right,
        })
      : t("Misjudged rows");
  const heads = [
    t("Row of the file"),
    t("True label"),
    t("Said"),
    ...names.slice(0, misjudged[0].cells.length),
  ];
  return scrolling(title, el("table", {}, el("caption", {}, title), sections(heads, lines)));
}

/** Draw a score in `node`. `names` head its misjudged rows' cells. */
export function showScore(node, score, { classes, names }) {
  fill(
    node,
    el("div", { class: "score-figures" }, scoreFigures(score)),
    score.confusion && [confusionMatrix(score, classes), misjudgedRows(score, names)],
  );
}
