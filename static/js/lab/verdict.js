// The verdict, its proof, and what can be done next.

import { channel } from "../api.js";
import { el, fill, say } from "../dom.js";
import { presenting } from "../present.js";
import { scoreSentence } from "../scores.js";
import { tuckToFit } from "../stage.js";
import { line, rowHead } from "../tables.js";
import { inputNames } from "./names.js";

const FEW_OUTPUTS = 3;
const SLOW_BOUND = 1_000;
const NO_DIVERGENCE = "No output was found that float64 arithmetic changes.";
const MARKS = {
  learned: ["✓", "good"],
  impossible: ["✗", "mistake"],
  separable: ["…", ""],
  undecided: ["?", ""],
  fitted: ["≈", ""],
};
// A run on real values has an error, and no verdict.
const FITTED = { kind: "fitted", sentence: "The sum itself is the prediction.", notes: [] };

function proofTable({ lines, total }) {
  const demand = ({ reason, times, inequality }) => line([rowHead(reason), times, inequality]);
  return el(
    "table",
    { class: "proof" },
    el("tbody", {}, lines.map(demand)),
    el("tfoot", {}, demand({ reason: "Added up: false", inequality: total })),
  );
}

export function verdict(lab) {
  const box = lab.$("[data-verdict]");
  const ask = channel(lab.$("[data-panel=verdict]"));
  const stale = lab.$("[data-stale-note]");
  const comparison = el("p", { class: "hint" });
  const button = (text, onclick, kind) =>
    el("button", { type: "button", class: kind, onclick }, text);
  const jump = (step) =>
    step != null && [" ", button("Show it", () => lab.player.goTo(step), "quiet")];

  async function addProducts() {
    const changes = await ask("api/products", lab.run.experiment);
    if (changes) lab.edit(changes);
  }

  const told = ({ sentence, step }) => [sentence, jump(step)];

  /** It takes a second training, so the server is asked only when somebody looks. */
  function inFloats(experiment) {
    const answer = el("p", { class: "hint" });
    async function ontoggle() {
      if (answer.textContent) return;
      const found = await ask("api/arithmetic", experiment);
      if (found) fill(answer, found.divergence ? told(found.divergence) : NO_DIVERGENCE);
    }
    return el(
      "details",
      { class: "tucked", ontoggle },
      el("summary", {}, "Would floats differ?"),
      answer,
    );
  }

  function nextMoves(
    { kind, bound = Infinity },
    { more_epochs: epochs, is_xor: xor, table, experiment, settings },
  ) {
    // Inputs far from the origin make the rule crawl, and more epochs hardly help.
    const crawling =
      kind === "separable" && table && bound > SLOW_BOUND && settings.scaling === "none";
    return [
      crawling && button("Scale the inputs", () => lab.edit({ scaling: "standard" }), "primary"),
      kind === "separable" &&
        epochs &&
        button(
          "Go on",
          () => lab.edit({ epochs, stop_when_learned: true }),
          !crawling && "primary",
        ),
      kind === "impossible" &&
        !settings.learn_bias &&
        button("Let the bias learn", () => lab.edit({ learn_bias: true })),
      kind === "impossible" &&
        settings.learn_bias &&
        button("Add a product input", addProducts, "primary"),
      kind === "impossible" &&
        table &&
        settings.keep === "last" &&
        button("Keep the best weights", () => lab.edit({ keep: "pocket" })),
      kind === "impossible" && xor && button("Use two layers", () => lab.look({ layers: true })),
      experiment.products?.length > 0 &&
        button("Remove the products", () => lab.edit({ products: undefined })),
    ];
  }

  function fit() {
    const spare = [...box.querySelectorAll(":scope > :is(.hint, .proof)")].reverse();
    if (presenting())
      tuckToFit(
        box,
        spare.map((node) => [node]),
      );
  }

  new ResizeObserver(fit).observe(box.parentElement);
  lab.root.addEventListener("compared", ({ detail }) =>
    fill(comparison, detail?.sentence, jump(detail?.step)),
  );

  return {
    fill: ask.cancel,
    refused: () => say(stale, lab.run && "These results are from before this change."),
    report(run) {
      const { verdicts, output_names: names, colours, divergence, scores, table, experiment } = run;
      const own = verdicts[lab.output] ?? FITTED;
      const [mark, tone] = MARKS[own.kind];
      const separate = run.multiclass === "joint" ? [] : verdicts;
      const { products } = inputNames(run);
      const other = ({ sentence }, which) =>
        which !== lab.output &&
        el(
          "button",
          {
            type: "button",
            class: "other-output tucked",
            style: `--output: ${colours[which]}`,
            onclick: () => lab.look({ output: which }),
          },
          `${names[which]}: ${sentence}`,
        );
      const classes = table?.classes.length > 2;
      const scoreFirst = classes || Boolean(table && scores.held_out);
      const score = [
        scoreSentence(scores.training, false),
        scores.held_out && ` ${scoreSentence(scores.held_out, true)}`,
      ];
      const hadFocus = box.contains(document.activeElement);
      fill(
        box,
        // Real measurements seldom part cleanly, so how well it does matters more than that.
        scoreFirst &&
          el("p", {}, classes && el("strong", {}, `All ${names.length} classes. `), score),
        el(
          "p",
          { class: !scoreFirst && "sentence" },
          el("span", { class: tone, "aria-hidden": "true" }, `${mark} `),
          separate.length > 1 && `${names[lab.output]}: `,
          own.sentence,
        ),
        separate.length <= FEW_OUTPUTS && separate.map(other),
        table && !scoreFirst && el("p", {}, score),
        comparison,
        products.length > 0 &&
          el(
            "p",
            { class: "hint" },
            `With ${products.join(", ")} added${experiment.tie === "wrong" ? ", and ties counted as mistakes" : ""}.`,
          ),
        own.proof && !table && proofTable(own.proof),
        el("div", { class: "row" }, nextMoves(own, run)),
        own.notes.map((note) => el("p", { class: "hint" }, note)),
        divergence && el("p", { class: "hint" }, told(divergence)),
        run.arithmetic === "exact" && !table && inFloats(experiment),
        own.proof &&
          table &&
          el("details", { class: "tucked" }, el("summary", {}, "The proof"), proofTable(own.proof)),
        separate.length > FEW_OUTPUTS && separate.map(other),
      );
      if (hadFocus) box.focus();
      if (experiment === lab.state.experiment) say(stale, null);
      fit();
    },
  };
}
