// How the spam stage colours numbers and writes labels.

import { el } from "../dom.js";
import { signed, t } from "../wording.js";

export const LABELS = { spam: t("spam"), ham: t("ham") };

/** The colour class of a label. */
export const side = (label) => (label === "spam" ? "on" : "off");

/** The colour class of a number as the server writes it. */
const pull = (number) => (number === "0" ? null : side(number.startsWith("-") ? "ham" : "spam"));

export const coloured = (number) => el("span", { class: pull(number) }, signed(number));
export const named = (label) => el("b", { class: side(label) }, LABELS[label]);
export const tag = (label) => el("span", { class: `tag ${side(label)}` }, LABELS[label]);
export const excerpt = (text) => el("span", { class: "excerpt" }, text);

export function remover(what, onclick) {
  const label = t("Remove {what}", { what });
  const button = { type: "button", class: "quiet", "data-once": true, "aria-label": label };
  return el("button", { ...button, onclick }, "✕");
}

/** The terms of a judgement that fit one picture, in the form in which a training step has them. */
export function leadingTerms({ terms, leading, rest, sum, label }) {
  const others = terms.length - leading.length;
  return { terms: leading.map((place) => terms[place]), others, rest, sum, label };
}

/** −3 + 4 + 2 = 3 */
export function addition({ terms, others, rest, sum }) {
  const numbers = [...terms.map(({ product }) => product), ...(others ? [rest] : [])];
  const addend = (number) => [
    number.startsWith("-") ? " − " : " + ",
    el("span", { class: pull(number) }, number.replace("-", "")),
  ];
  const [first, ...later] = numbers;
  return el("span", {}, coloured(first), later.map(addend), " = ", el("b", {}, signed(sum)));
}

/** Write in a field only what differs, so that the caret of someone typing there stays put. */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}
