// The table of words and weights that are set by hand.

import { el, fill } from "../dom.js";
import { remover, signed } from "./text.js";

export function mountWeights(root, onEdit) {
  const body = root.querySelector("#spam-words");
  const bias = root.querySelector('[name="bias"]');
  const add = root.querySelector("#spam-add-word");

  function edited() {
    const weights = [...body.rows].map((row) =>
      [...row.querySelectorAll("input")].map((input) => input.value),
    );
    onEdit({ weights, bias: bias.value });
  }

  function row([word, weight]) {
    const input = (value, label) =>
      el("input", { value, "aria-label": label, autocomplete: "off", autocapitalize: "none" });
    const remove = () => {
      line.remove();
      add.focus();
      edited();
    };
    const name = word || "the new word";
    const line = el(
      "tr",
      {},
      el("td", {}, input(word, "Word")),
      el("td", {}, input(signed(weight), `Weight of ${name}`)),
      el("td", {}, remover(name, remove)),
    );
    return line;
  }

  root.querySelector("#spam-weights").addEventListener("input", edited);
  add.addEventListener("click", () =>
    body
      .appendChild(row(["", "0"]))
      .querySelector("input")
      .focus(),
  );

  return function show(state) {
    bias.value = signed(state.bias);
    fill(body, state.weights.map(row));
  };
}
