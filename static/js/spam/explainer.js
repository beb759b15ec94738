// The verdict, the sum term by term, and what a correction moved.

import { announce, el, fill, say } from "../dom.js";
import { line, rowHead } from "../tables.js";
import { counted, signed, whole } from "../wording.js";
import { pull, side } from "./text.js";
import { mountTinting } from "./tinting.js";

const TERMS_SHOWN = 60;
const UNKNOWN_SHOWN = 30;
const MOVES_SHOWN = 4;

function termRow({ word, count, value, weight, product }, minor) {
  const cells = [
    rowHead(word, { class: "text" }),
    el("td", { class: "aside" }, count),
    value,
    signed(weight),
    el("td", { class: pull(product) }, signed(product)),
  ];
  return line(cells, { class: minor && "minor" });
}

function addends(numbers) {
  return numbers.map((number, place) => {
    const sign = number.startsWith("-") ? " − " : " + ";
    return place
      ? [sign, el("span", { class: pull(number) }, number.replace(/^-/, ""))]
      : el("span", { class: pull(number) }, signed(number));
  });
}

export function mountExplainer(root) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const tinting = mountTinting(root.querySelector('[name="text"]'), part("tinted"));

  function showTerms({ terms, order, leading, rest }, most) {
    const listed = order.filter((place, at) => at < most || leading.includes(place));
    const others = terms.length - leading.length;
    const othersCells = [
      rowHead(counted(others, "other word"), { class: "text", colspan: 3 }),
      el("td", { class: pull(rest) }, signed(rest)),
    ];
    fill(
      part("terms").tBodies[0],
      listed.map((place) => termRow(terms[place], !leading.includes(place))),
      others > 0 && line(othersCells, { class: "others" }),
    );
    say(
      part("all-terms"),
      listed.length < order.length ? `Show all ${whole(order.length)} terms` : null,
    );
  }

  function showSum({ terms, leading, rest, sum, label, unknown }, threshold) {
    const others = terms.length - leading.length;
    const more = unknown.length > UNKNOWN_SHOWN ? " …" : "";
    part("unknown").textContent = unknown.length
      ? `No weight, so not counted: ${unknown.slice(0, UNKNOWN_SHOWN).join(" ")}${more}`
      : "";
    const numbers = [...leading.map((place) => terms[place].product), ...(others ? [rest] : [])];
    fill(
      part("formula"),
      el("i", {}, "w"),
      "·",
      el("i", {}, "x"),
      " = ",
      addends(numbers),
      others > 0 && el("span", { class: "hint aside" }, ` (${counted(others, "other")})`),
      " = ",
      el("b", {}, signed(sum)),
      ", ",
      el(
        "span",
        { class: "outcome" },
        `${label === "spam" ? "above" : "not above"} ${signed(threshold)}: `,
        el("b", { class: side(label) }, label),
      ),
    );
  }

  /** Show a judgement, or with null take down one that no longer holds. */
  function show(judgement, threshold) {
    tinting.show(judgement);
    root.querySelector('[data-panel="sum"]').toggleAttribute("data-stale", !judgement);
    part("wrong").disabled = !judgement;
    part("verdict").textContent = judgement?.label.toUpperCase() ?? "";
    for (const label of ["spam", "ham"])
      part("verdict").classList.toggle(side(label), judgement?.label === label);
    if (!judgement) return part("unknown").replaceChildren();
    showTerms(judgement, TERMS_SHOWN);
    part("all-terms").onclick = () => showTerms(judgement, Infinity);
    showSum(judgement, threshold);
    announce(`${judgement.label}: the sum is ${signed(judgement.sum)}.`);
  }

  function showMoves(moves) {
    const spans = moves.map(({ word, before, after }) =>
      el("span", {}, el("b", {}, word), ` ${signed(before)} → ${signed(after)}`),
    );
    const others = spans.splice(MOVES_SHOWN);
    part("moves").hidden = !moves.length;
    fill(
      part("moves"),
      el("span", {}, `One update moved ${counted(moves.length, "weight")}:`),
      spans,
      others.length > 0 && el("details", {}, el("summary", {}, "The others"), others),
    );
  }

  return { mirror: tinting.follow, show, showMoves };
}
