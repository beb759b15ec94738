// How the spam board colours numbers and writes labels.

import { el } from "../dom.js";

/** The colour class of a label. */
export const side = (label) => (label === "spam" ? "on" : "off");

/** The colour class of a number as the server writes it. */
export const pull = (number) =>
  number === "0" ? null : side(number.startsWith("-") ? "ham" : "spam");

export const tag = (label) => el("span", { class: `tag ${side(label)}` }, label);
export const excerpt = (text) => el("span", { class: "excerpt" }, text);
export const remover = (what, onclick) =>
  el("button", { type: "button", class: "quiet", "aria-label": `Remove ${what}`, onclick }, "✕");
