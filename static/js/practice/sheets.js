// Worksheets and their answer key, which css/worksheet.css sets on paper.

import { el, svg } from "../dom.js";
import { headLine, line as lineOf } from "../tables.js";
import { t, vector } from "../wording.js";
import { VERDICTS } from "./steps.js";

const NOTE = t(
  "This is practice, not an exam: the lab can solve any of it. To have it marked, open your teacher’s link and type your name as it is here.",
);

const heads = (...titles) => headLine(titles.flat());
const line = (...cells) => lineOf(cells.flat());
const blanks = (count) => Array.from({ length: count }, () => el("td", { class: "blank" }));
const small = (text) => el("p", { class: "small" }, text);
const heading = (question, at) => el("h3", {}, el("span", {}, at + 1), " ", question.title);
const masthead = (title, seed, name) =>
  el(
    "header",
    {},
    el("h2", {}, title),
    el(
      "p",
      {},
      t("Set {set}. Name or number: {name}", { set: String(seed), name: el("strong", {}, name) }),
    ),
  );

const sum = ({ input_names, weight_names, rows, start }) =>
  el(
    "table",
    {},
    heads(input_names, weight_names, t("sum a"), t("output y")),
    line(rows[0].inputs, start, blanks(2)),
  );

function steps({ steps, rows, emails, outputs, start, weight_names, learn_bias }) {
  const step = (_, at) => {
    const { inputs, fires } = rows[at % rows.length];
    const facts = emails
      ? [el("td", { class: "email" }, emails[at]), VERDICTS[fires]]
      : [vector(inputs), outputs[fires]];
    return line(at + 1, facts, blanks(start.length + 1), learn_bias ? blanks(1) : start.at(-1));
  };
  return el(
    "table",
    {},
    heads(
      t("step"),
      emails ? t("email") : t("inputs x"),
      t("target t"),
      t("sum a"),
      t("output y"),
      weight_names,
    ),
    line(t("start"), el("td", { colspan: 4 }), start),
    Array.from({ length: steps }, step),
  );
}

/** The origin is one square in from the bottom left, and a square is one unit. */
function axisLabels() {
  const text = (x, y, label) => svg("text", { x, y }, label);
  const ticks = [1, 2, 3, 4].map((tick) => [
    text(1 + tick - 0.3, 5.45, tick),
    text(0.65, 5 - tick + 0.4, tick),
  ]);
  return [ticks, text(0.65, 5.45, 0), text(5.5, 5.45, "x₁"), text(0.45, 0.4, "x₂")];
}

function points({ kind, rows, input_names, outputs }) {
  const grid = Array.from({ length: 7 }, (_, at) => `M0 ${at}h6M${at} 0v6`).join("");
  const asked =
    kind === "gate" ? ["w₁ =", "w₂ =", "b ="] : [t("Yes or no?"), t("Rows that conflict:")];
  return el(
    "div",
    { class: "beside" },
    el(
      "table",
      {},
      heads(t("row"), input_names, t("target t")),
      rows.map((row, at) => line(at + 1, row.inputs, outputs[row.fires])),
    ),
    svg(
      "svg",
      { class: "squared", viewBox: "0 0 6 6", "aria-hidden": "true" },
      svg("path", { d: grid }),
      svg("path", { class: "axes", d: "M0 5h6M1 0v6" }),
      axisLabels(),
    ),
    el(
      "div",
      { class: "lines" },
      asked.map((text) => el("p", {}, text)),
    ),
  );
}

const LAYOUTS = { sum, table: steps, email: steps, gate: points, separable: points };

export function worksheet({ student, questions }, seed) {
  // The name stands by every question, so that a loose page can be returned.
  const exercise = (question, at) =>
    el(
      "div",
      { class: "exercise" },
      el("header", {}, heading(question, at), small(student)),
      el("p", {}, question.task),
      small(question.conventions.join(" ")),
      LAYOUTS[question.kind](question),
    );
  return el(
    "article",
    { class: "sheet" },
    masthead(t("Perceptron practice"), seed, student),
    small(NOTE),
    questions.map(exercise),
  );
}

function answer({ steps, solution, weight_names, learn_bias }) {
  if (!steps) return el("p", {}, solution[0].working);
  const lines = solution.map((part, at) => line(at + 1, Object.values(part.answer)));
  return el(
    "table",
    {},
    heads(t("step"), "a", "y", learn_bias ? weight_names : weight_names.slice(0, -1)),
    lines,
  );
}

export function answerKey({ student, questions }, seed) {
  const answers = questions.map((question, at) =>
    el("div", { class: "exercise" }, heading(question, at), answer(question)),
  );
  return el(
    "article",
    { class: "sheet key" },
    masthead(t("Answer key"), seed, student),
    el("div", { class: "answers" }, answers),
  );
}
