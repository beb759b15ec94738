// A training table to fill in: one line a step.

import { el } from "../dom.js";
import { t, vector } from "../wording.js";
import { box, given, part, signKey, type } from "./boxes.js";

// How many steps a projector shows at once.
const WINDOW = 5;

export const VERDICTS = [t("ham"), t("spam")];

export const side = (fires) => (fires ? "on" : "off");

/** An output as a solution writes it: the page shows "+1" beside "−1", but the number is 1. */
export const outputValue = (outputs, fires) => (fires ? "1" : outputs[0]);

const labelAt = (step, title) => t("{title}, step {step}", { title, step });

function verdictBox(step, outputs) {
  const options = VERDICTS.map((text, fires) =>
    el("option", { value: outputValue(outputs, fires) }, text),
  );
  const select = el(
    "select",
    { name: `y_${step}`, "aria-label": labelAt(step, t("verdict")) },
    el("option", { value: "" }, "?"),
    options,
  );
  return el("label", { class: "box" }, el("span", {}, t("verdict")), select);
}

function stepLine(table, at) {
  const { rows, start, outputs, emails } = table;
  const step = at + 1;
  const row = rows[at % rows.length];
  const cell = (column, title) => box(`${column}_${step}`, title, labelAt(step, title));
  const columns = start.map((_, place) => (place === start.length - 1 ? "b" : `w${place + 1}`));
  const learned = table.learn_bias ? columns : columns.slice(0, -1);
  const copy = ({ target: { form } }) => {
    const above = (column, place) => form.elements[`${column}_${at}`]?.value ?? start[place];
    type(
      form,
      Object.fromEntries(
        learned.map((column, place) => [`${column}_${step}`, above(column, place)]),
      ),
    );
  };
  const target = el(
    "b",
    { class: side(row.fires) },
    emails ? VERDICTS[row.fires] : outputs[row.fires],
  );
  const facts = emails
    ? t("{email} It is {verdict}.", { email: el("q", {}, emails[at]), verdict: target })
    : [el("span", {}, `x = ${vector(row.inputs)}`), " ", el("span", {}, "t = ", target)];
  return part(
    { class: "step", role: "group", "aria-label": t("Step {step}", { step }) },
    el("p", { class: "facts" }, el("b", { class: "count" }, step), el("span", {}, facts)),
    el(
      "div",
      { class: "cells" },
      cell("a", t("sum")),
      emails ? verdictBox(step, outputs) : cell("y", t("output")),
      learned.map((column, place) => cell(column, table.titles[place])),
      !table.learn_bias && given("b", start.at(-1)),
    ),
    el(
      "div",
      { class: "keys tucked" },
      signKey(),
      el(
        "button",
        {
          type: "button",
          onclick: copy,
          title: t("Copy the weights from the line above"),
          "aria-label": t("Same weights as before, step {step}", { step }),
        },
        t("Same"),
      ),
    ),
  );
}

/** `table` is a question from the server, or one made like it. */
export function stepsTable(table) {
  // An email's columns are headed by their words alone, to fit a phone.
  const titles = table.emails ? [...table.input_names, "b"] : table.weight_names;
  const head = el(
    "div",
    { class: "step start" },
    el("p", { class: "facts" }, t("Starting weights")),
    el(
      "div",
      { class: "cells" },
      given(t("sum"), ""),
      given(table.emails ? t("verdict") : t("output"), ""),
      titles.map((title, place) => given(title, table.start[place])),
    ),
  );
  const lines = Array.from({ length: table.steps }, (_, at) => stepLine({ ...table, titles }, at));
  const node = el("div", { class: table.emails ? "steps emails" : "steps" }, head, lines);
  centreOn(node, 0);
  return node;
}

/** Make one step the one being talked about. A projector shows only the steps near it. */
export function centreOn(root, index) {
  const lines = [...root.querySelectorAll(".step[data-marked]")];
  const first = Math.max(0, Math.min(index - WINDOW + 2, lines.length - WINDOW));
  for (const [at, line] of lines.entries()) {
    line.classList.toggle("tucked", at < first || at >= first + WINDOW);
    line.classList.toggle("current", at === index);
  }
}
