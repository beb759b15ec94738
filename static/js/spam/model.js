// A trained filter's size, the look-up of any word's weight, and its download.

import { channel } from "../channel.js";
import { download, el, fill } from "../dom.js";
import { whenChanged } from "../when-changed.js";
import { t, tn } from "../wording.js";
import { coloured } from "./text.js";

const WORDS_SHOWN = 8;

/** `send` posts a request that names a model, and trains again if that has expired. */
export function mountModel(root, send) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const panel = root.querySelector("[data-panel=model]");
  const [askWeights, askFile] = [channel(panel, { send }), channel(panel, { send })];
  let using = {};

  const found = ([word, weight]) =>
    el(
      "p",
      {},
      weight === null
        ? t("{word}: no weight", { word })
        : t("{word}: {weight}", { word, weight: coloured(weight) }),
    );

  const lookUp = whenChanged(async (model, text) => {
    askWeights.cancel();
    if (!model || !text.trim()) return part("found").replaceChildren();
    const answer = await askWeights("api/spam/lookup", { model, text });
    if (answer) fill(part("found"), answer.weights.slice(0, WORDS_SHOWN).map(found));
  });

  part("lookup").addEventListener("input", () => lookUp(using.model, part("lookup").value));
  part("save").addEventListener("click", async () => {
    const file = await askFile("api/spam/save", using);
    if (file) download("spam-filter.json", file);
  });

  /** `fields` name the filter in a request. */
  return function show(fields, words) {
    using = fields;
    part("about").textContent = tn(
      "One perceptron, with a bias and {count} weight.",
      "One perceptron, with a bias and {count} weights: one a word.",
      words ?? 0,
    );
    lookUp(using.model, part("lookup").value);
  };
}
