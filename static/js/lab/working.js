// A step's arithmetic, set out in the colours of the picture.

import { el } from "../dom.js";
import { vector } from "../wording.js";
import { lastSymbol } from "./names.js";

const MOST_BARS = 4;

const isNegative = (shown) => shown.startsWith("−");
const opposite = (shown) =>
  isNegative(shown) ? shown.slice(1) : shown === "0" ? shown : `−${shown}`;
const result = (shown) => el("b", { class: "result" }, shown);

/** old + change = new. A change that takes one row's inputs away is written as a subtraction. */
export function weightEquation(run, { before, after, outputs }, j) {
  const { change, parts } = outputs[j];
  const takes = parts.length === 1 && parts[0][1] < 0;
  const [old, added, now] = [before[j].shown, change, after[j].shown].map((all) =>
    all.slice(0, -1),
  );
  return [
    el("span", {}, vector(old)),
    takes ? " − " : " + ",
    el(
      "span",
      { class: !run.picture.by_class && (takes ? "off" : "on") },
      vector(takes ? added.map(opposite) : added),
    ),
    " = ",
    result(vector(now)),
  ];
}

export function biasEquation(run, { before, after, outputs }, j) {
  const [old, added, now] = [before[j].shown, outputs[j].change, after[j].shown].map((all) =>
    all.at(-1),
  );
  const term = isNegative(added) ? `− ${opposite(added)}` : `+ ${added}`;
  return [`${lastSymbol(run)} = ${old} ${term} = `, result(now)];
}

/** The classes' sums side by side. Of many, the true class and its strongest rivals. */
export function sumBars({ output_names: names, colours, rule }, { outputs }) {
  const sizes = outputs.map(({ size }) => size);
  const rank = (j) => (outputs[j].target === rule.codes[1] ? Number.MAX_VALUE : sizes[j]);
  const listed = [...sizes.keys()].sort((a, b) => rank(b) - rank(a)).slice(0, MOST_BARS);
  const [low, high] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
  const share = (size) => (size - low) / (high - low || 1);
  const bar = (j) => {
    const [from, to] = [Math.min(0, sizes[j]), Math.max(0, sizes[j])].map(share);
    const style = `--from: ${from}; --to: ${to}; color: ${colours[j]}`;
    return [el("span", {}, names[j], " "), el("i", { style }), el("span", {}, outputs[j].sum, " ")];
  };
  return el("div", { class: "sum-bars" }, listed.sort((a, b) => a - b).map(bar));
}
