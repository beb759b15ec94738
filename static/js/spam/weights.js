// The table of words and weights that are set by hand.

import { el, fill } from "../dom.js";
import { line } from "../tables.js";
import { signed } from "../wording.js";
import { remover } from "./text.js";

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
      node.remove();
      add.focus();
      edited();
    };
    const name = word || "the new word";
    const node = line([
      input(word, "Word"),
      input(signed(weight), `Weight of ${name}`),
      remover(name, remove),
    ]);
    return node;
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
