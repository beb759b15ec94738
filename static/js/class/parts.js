// Small parts that a room's pages share.

import { el } from "../dom.js";
import { inkOf, paint } from "../pad.js";

export const LETTERS = "ABCDEFGH";

/** The second half of a double click must not land on what has taken the button's place. */
export const button = (text, act, attributes) =>
  el("button", { type: "button", onclick: (e) => e.detail > 1 || act(), ...attributes }, text);

/** A code as it is read out. */
export const spaced = (code) => `${code.slice(0, 3)} ${code.slice(3)}`;

/** An email as text, or a drawing as pixels. */
export const exampleOf = ({ text, pixels }, label) =>
  pixels
    ? el(
        "span",
        { class: "pixels", role: "img", "aria-label": label },
        paint(el("canvas", { class: "ink" }), inkOf(pixels)),
      )
    : el("span", { class: "written" }, text);

/** Replace a node's children by way of `draw`, and keep the focus on the control of the same name. */
export function keepingFocus(node, draw) {
  const name = node.contains(document.activeElement) && document.activeElement.dataset.name;
  draw();
  if (name) node.querySelector(`[data-name="${name}"]`)?.focus();
}
