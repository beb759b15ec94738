// The table of words and weights that are set by hand.

import { el, fill } from "../dom.js";
import { line } from "../tables.js";
import { signed, t } from "../wording.js";
import { remover } from "./text.js";

export function mountWeights(root, onEdit) {
  const body = root.querySelector("#spam-words");
  const bias = root.querySelector("[name=bias]");
  const add = root.querySelector("#spam-add-word");

  const typed = () => ({
    weights: [...body.rows].map((row) =>
      [...row.querySelectorAll("input")].map((input) => input.value),
    ),
    bias: bias.value,
  });

  function row([word, weight], place) {
    const input = (value, label) =>
      el("input", { value, "aria-label": label, autocomplete: "off", autocapitalize: "none" });
    const remove = () => {
      add.focus();
      onEdit({ weights: typed().weights.toSpliced(place, 1) });
    };
    const name = word || t("the new word");
    return line([
      input(word, t("Word")),
      input(signed(weight), t("Weight of {name}", { name })),
      remover(name, remove),
    ]);
  }

  root.querySelector("#spam-weights").addEventListener("input", () => onEdit(typed()));
  add.addEventListener("click", () => {
    onEdit({ weights: [...typed().weights, ["", "0"]] });
    body.lastChild.querySelector("input").focus();
  });

  return function show({ weights, bias: given }) {
    // What is being typed is in the table already, and drawing it again would take the focus.
    if (signed(JSON.stringify({ weights, bias: given })) === signed(JSON.stringify(typed())))
      return;
    bias.value = signed(given);
    fill(body, weights.map(row));
  };
}
