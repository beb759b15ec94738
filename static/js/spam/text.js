// How the spam board writes numbers and labels.

import { el } from "../dom.js";

export const signed = (number) => String(number).replaceAll("-", "−");
export const whole = (count) => count.toLocaleString("en-GB");
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (part, all) => (all ? `${((100 * part) / all).toFixed(1)}%` : "none");

/** The colour class of a label. */
export const side = (label) => (label === "spam" ? "on" : "off");

/** The colour class of a number as the server writes it. */
export const pull = (number) =>
  number === "0" ? null : side(number.startsWith("-") ? "ham" : "spam");

export const tag = (label) => el("span", { class: `tag ${side(label)}` }, label);
export const excerpt = (text) => el("span", { class: "excerpt" }, text);
export const remover = (what, onclick) =>
  el("button", { type: "button", class: "quiet", "aria-label": `Remove ${what}`, onclick }, "✕");
