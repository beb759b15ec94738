// The email with its words tinted, the sum term by term, and what a correction moved.

import { announce, el, fill } from "../dom.js";
import { counted, pull, side, signed } from "./text.js";

const LONG_EMAIL = 160;
const UNKNOWN_SHOWN = 30;
const MOVES_SHOWN = 4;

function tinted([text, term], tints) {
  if (term === null) return text;
  const kind = ["hammy", "idle", "spammy"][Math.sign(tints[term]) + 1];
  const mark = el("mark", { class: kind }, text);
  if (tints[term]) mark.style.setProperty("--tint", Math.abs(tints[term]));
  return mark;
}

function termRow({ word, count, value, weight, product }, minor) {
  return el(
    "tr",
    { class: minor && "minor" },
    el("th", { scope: "row", class: "text" }, word),
    el("td", { class: "aside" }, count),
    el("td", {}, value),
    el("td", {}, signed(weight)),
    el("td", { class: pull(product) }, signed(product)),
  );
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
  const box = root.querySelector('[name="text"]');
  let last = { pieces: [], tints: [] };

  /** Keep the tint of the words before the edit until the server has seen it. */
  function mirror() {
    let done = 0;
    const kept = [];
    for (const piece of last.pieces) {
      if (!box.value.startsWith(piece[0], done)) break;
      kept.push(tinted(piece, last.tints));
      done += piece[0].length;
    }
    const copy = document.createDocumentFragment();
    for (const node of [...kept, box.value.slice(done)]) copy.append(node);
    fill(part("tinted"), copy);
    box.parentElement.classList.toggle("long", box.value.length > LONG_EMAIL);
  }

  function showSum({ terms, order, leading, rest, sum, label, unknown }, threshold) {
    const others = terms.length - leading.length;
    const othersRow =
      others > 0 &&
      el(
        "tr",
        { class: "others" },
        el("th", { scope: "row", class: "text", colspan: 3 }, counted(others, "other word")),
        el("td", { class: pull(rest) }, signed(rest)),
      );
    fill(
      part("terms").tBodies[0],
      order.map((place) => termRow(terms[place], !leading.includes(place))),
      othersRow,
    );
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
    last = judgement ?? { pieces: [], tints: [] };
    mirror();
    root.querySelector('[data-panel="sum"]').toggleAttribute("data-stale", !judgement);
    part("wrong").disabled = !judgement;
    part("verdict").textContent = judgement?.label.toUpperCase() ?? "";
    for (const label of ["spam", "ham"])
      part("verdict").classList.toggle(side(label), judgement?.label === label);
    if (!judgement) return part("unknown").replaceChildren();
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

  box.addEventListener("input", mirror);
  return { mirror, show, showMoves };
}
