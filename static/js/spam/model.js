// A trained filter's size, the look-up of any word's weight, and its download.

import { channel } from "../api.js";
import { download, el, fill } from "../dom.js";
import { counted, signed } from "../wording.js";
import { pull } from "./text.js";

const WORDS_SHOWN = 8;

export function mountModel(root, current, onRefusal) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const [askWeights, askFile] = [0, 1].map(() =>
    channel(root.querySelector('[data-panel="model"]'), { onRefusal }),
  );
  let model = null;

  async function lookUp() {
    const text = part("lookup").value;
    askWeights.cancel();
    const answer = text.trim()
      ? await askWeights("api/spam/lookup", { model, text })
      : { weights: [] };
    const line = ([word, weight]) =>
      el(
        "span",
        {},
        `${word}: `,
        weight === null ? "no weight" : el("b", { class: pull(weight) }, signed(weight)),
        el("br"),
      );
    if (answer) fill(part("found"), answer.weights.slice(0, WORDS_SHOWN).map(line));
  }

  part("lookup").addEventListener("input", lookUp);
  part("save").addEventListener("click", async () => {
    const file = await askFile("api/spam/save", { model, threshold: current().threshold });
    if (file) download("spam-filter.json", file);
  });

  return function show(filter) {
    model = filter.model;
    part("about").textContent =
      `One perceptron, with a bias and ${counted(filter.words, "weight")}: one a word.`;
    lookUp();
  };
}
