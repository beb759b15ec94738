// The boxes of each kind of question.
// Each gives its `nodes`, and may give `follow(answer)` to keep a picture in step with the answer.

import { el } from "../dom.js";
import { line, rowHead } from "../tables.js";
import { signed, t, vector } from "../wording.js";
import { box, given, part, signKey, type } from "./boxes.js";
import { draggableLine, plane } from "./plane.js";
import { outputValue, side, stepsTable } from "./steps.js";

const WEIGHTS = ["w1", "w2", "b"];

const choice = (kind, name, value, text) =>
  el("label", { class: "check choice" }, el("input", { type: kind, name, value }), text);
const target = (question, row) =>
  el("b", { class: `target ${side(row.fires)}` }, question.outputs[row.fires]);

function sum(question) {
  const cells = (names, values) =>
    el(
      "div",
      { class: "cells" },
      names.map((name, at) => given(name, values[at])),
    );
  const numbers = el(
    "div",
    { class: "numbers" },
    cells(question.input_names, question.rows[0].inputs),
    cells(question.weight_names, question.start),
  );
  const outputs = question.outputs.map((text, fires) =>
    choice("radio", "y", outputValue(question.outputs, fires), text),
  );
  return {
    nodes: [
      numbers,
      part({ class: "asked" }, el("div", { class: "row" }, box("a", t("Sum a")), signKey())),
      part(
        { class: "asked" },
        el("fieldset", { class: "row" }, el("legend", {}, t("Output y")), outputs),
      ),
    ],
  };
}

function gate(question, form, valuesOf) {
  const picture = plane(question.rows, -0.5, 1.5);
  let shown = [];
  let dragged = false;
  const setWeights = (weights) => {
    shown = weights;
    dragged = true;
    type(form, Object.fromEntries(WEIGHTS.map((name, at) => [name, signed(weights[at])])));
    dragged = false;
  };
  const drawLine = draggableLine(picture, setWeights);
  const draw = (weights) => drawLine((shown = weights));
  const flip = () => {
    setWeights(shown.map((weight) => -weight));
    draw(shown);
  };
  // The start is in halves, which need no reading by the server.
  const halves = (texts) => texts.map((text) => Number(text.replace("−", "-")));
  draw(halves(question.start));
  const truth = el(
    "table",
    { class: "truth" },
    line([rowHead("x₁, x₂"), ...question.rows.map((row) => row.inputs.join(", "))]),
    line([rowHead(t("target")), ...question.rows.map((row) => target(question, row))]),
  );
  const controls = part(
    { class: "stack" },
    truth,
    el("p", { class: "hint tucked" }, t("Drag the two rings, or type. The shaded side fires.")),
    el(
      "div",
      { class: "cells" },
      WEIGHTS.map((name, at) => box(name, question.weight_names[at])),
    ),
    el(
      "div",
      { class: "row" },
      el("button", { type: "button", onclick: flip }, t("Flip the sides")),
      signKey(),
    ),
  );
  return {
    nodes: el("div", { class: "pictured" }, picture.node, controls),
    async follow(answer) {
      if (dragged) return;
      if (!Object.keys(answer).length) return draw(halves(question.start));
      const values = await valuesOf(answer);
      const weights = WEIGHTS.map((name) => values?.[name]);
      if (!weights.includes(undefined) && String(weights) !== String(shown)) draw(weights);
    },
  };
}

function separable(question, form) {
  const picture = plane(question.rows, -0.5, 4.5, (at) => form.elements[`row_${at + 1}`].click());
  const rows = question.rows.map((row, at) =>
    choice("checkbox", `row_${at + 1}`, 1, [
      el("b", { class: "count" }, at + 1),
      vector(row.inputs),
      el("span", { class: "unseen" }, " ", t("target"), " "),
      target(question, row),
    ]),
  );
  const answers = [
    choice("radio", "separable", 1, t("Yes")),
    choice("radio", "separable", 0, t("No")),
  ];
  const controls = el(
    "div",
    { class: "stack" },
    part(
      {},
      el("fieldset", { class: "row" }, el("legend", {}, t("Can they be separated?")), answers),
    ),
    part(
      {},
      el("fieldset", { class: "picks" }, el("legend", {}, t("If not, which rows conflict?")), rows),
    ),
  );
  return {
    nodes: el("div", { class: "pictured" }, picture.node, controls),
    follow: (answer) =>
      picture.points.forEach((point, at) =>
        point.classList.toggle("picked", `row_${at + 1}` in answer),
      ),
  };
}

const table = (question) => ({ nodes: stepsTable(question) });

export const KINDS = { sum, table, gate, separable, email: table };
