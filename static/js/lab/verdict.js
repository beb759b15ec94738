// How the run ended: beside the picture with what can be done next, and in full with its proof.

import { channel } from "../channel.js";
import { el, fill } from "../dom.js";
import { tuckToFit } from "../fitting.js";
import { presenting } from "../present.js";
import { scoreSentences } from "../scores.js";
import { t } from "../wording.js";
import { inputNames } from "./names.js";
import { proofTable } from "./proof-table.js";

const SLOW_BOUND = 1_000;
const SHORT_PROOF = 5;
const MARKS = {
  learned: ["✓", "good"],
  impossible: ["✗", "mistake"],
  separable: ["…", ""],
  undecided: ["?", ""],
  fitted: ["≈", ""],
};
// A run on real values has an error, and no verdict.
const FITTED = { kind: "fitted", sentence: t("The sum itself is the prediction."), notes: [] };

const button = (text, onclick, kind) =>
  el("button", { type: "button", class: kind, "data-once": true, onclick }, text);

function foldedIfLong(proof) {
  if (proof.lines.length <= SHORT_PROOF) return proofTable(proof);
  return el("details", { class: "tucked" }, el("summary", {}, t("The proof")), proofTable(proof));
}

function headline({ kind, sentence }, name) {
  const [mark, tone] = MARKS[kind];
  const sign = el("span", { class: tone, "aria-hidden": "true" }, `${mark} `);
  return el("p", { class: "sentence" }, sign, name && `${name}: `, sentence);
}

export function verdict(lab) {
  const [outcome, box, comparison, stale] = ["outcome", "verdict", "comparison", "stale-note"].map(
    (name) => lab.$(`[data-${name}]`),
  );
  const ask = channel(outcome.parentElement);
  const told = ({ sentence, step }) => [
    sentence,
    step != null && [" ", button(t("Show it"), () => lab.player.goTo(step), "quiet")],
  ];
  let compared;

  async function addProducts() {
    const changes = await ask("api/products", lab.run.experiment);
    if (changes) lab.edit(changes);
  }

  /** It takes a second training, so the server is asked only when somebody looks. */
  function inFloats(experiment) {
    const answer = el("p", { class: "hint" });
    async function ontoggle() {
      const found = !answer.textContent && (await ask("api/arithmetic", experiment));
      const none = t("No output was found that float64 arithmetic changes.");
      if (found) fill(answer, found.divergence ? told(found.divergence) : none);
    }
    return el(
      "details",
      { class: "tucked", ontoggle },
      el("summary", {}, t("Would floats differ?")),
      answer,
    );
  }

  function nextMoves({ kind, bound = Infinity }, run) {
    const { more_epochs: epochs, table, experiment, settings } = run;
    const offer = (text, changes, options) => button(text, () => lab.edit(changes, options));
    // Inputs far from the origin make the rule crawl, and more epochs hardly help.
    const crawling =
      table && bound > SLOW_BOUND && settings.scaling === "none" && !experiment.products;
    const moves = {
      separable: [
        crawling &&
          offer(t("Scale the inputs"), {
            scaling: "standard",
            weights: undefined,
            bias: undefined,
          }),
        settings.keep === "averaged"
          ? offer(t("Keep the last weights, not the average"), { keep: "last" })
          : epochs && offer(t("Go on"), { epochs, stop_when_learned: true }),
      ],
      impossible: [
        settings.learn_bias
          ? button(t("Add a product input"), addProducts)
          : offer(t("Let the bias learn"), { learn_bias: true }),
        table && settings.keep === "last" && offer(t("Keep the best weights"), { keep: "pocket" }),
        run.is_xor && button(t("Use two layers"), () => lab.look({ layers: true })),
      ],
    };
    const undone =
      experiment.products?.length > 0 && offer(t("Remove the products"), { products: undefined });
    return el("div", { class: "row", "data-next": true }, lab.canEdit && [moves[kind], undone]);
  }

  function fit() {
    const spare = [...box.querySelectorAll(":scope > :is(.hint, .proof)")].reverse();
    tuckToFit(box, presenting() ? spare.map((node) => [node]) : []);
  }

  new ResizeObserver(fit).observe(box.parentElement);

  return {
    fill: ask.cancel,
    refused: () => (stale.hidden = !lab.run),
    frame() {
      const waits = lab.state.pinned && lab.state.pinned === lab.run.experiment;
      const now = lab.pinned ?? (waits ? t("Pinned. Now change one thing.") : null);
      if (now !== compared) fill(comparison, lab.pinned ? told(now) : now);
      compared = now;
    },
    report(run) {
      const { verdicts, output_names: names, divergence, scores, table, experiment } = run;
      const own = verdicts[lab.output] ?? FITTED;
      const apart = run.multiclass !== "joint" && verdicts.length > 1;
      const { products } = inputNames(run);
      const score = () => table && scoreSentences(scores).map((sentence) => el("p", {}, sentence));
      // Real measurements seldom part cleanly, so how well it does matters more than that.
      const scoreAlone = table && (scores.held_out || (apart && run.picture.by_class));
      const hadFocus = outcome.contains(document.activeElement);
      fill(
        outcome,
        !scoreAlone && headline(own, apart && names[lab.output]),
        (scoreAlone || own.kind !== "learned") && score(),
        nextMoves(own, run),
      );
      if (hadFocus) outcome.focus();
      const other = ({ sentence }, j) =>
        j !== lab.output && el("p", { class: "hint" }, `${names[j]}: ${sentence}`);
      fill(
        box,
        headline(own, apart && names[lab.output]),
        score(),
        products.length > 0 &&
          el(
            "p",
            { class: "hint" },
            t("Added inputs: {products}.", { products: products.join(", ") }),
          ),
        own.proof && foldedIfLong(own.proof),
        own.notes.map((note) => el("p", { class: "hint" }, note)),
        divergence && el("p", { class: "hint" }, told(divergence)),
        run.arithmetic === "exact" && !table && inFloats(experiment),
        apart && verdicts.map(other),
      );
      if (lab.upToDate) stale.hidden = true;
      fit();
    },
  };
}
