// The verdict, its proof, and what can be done next.

import { channel } from "../api.js";
import { el, fill } from "../dom.js";

const MARKS = { learned: ["✓", "good"], impossible: ["✗", "mistake"], separable: ["…", ""], undecided: ["?", ""] };

function proofTable({ lines, total }) {
  const line = (reason, times, inequality) => el("tr", {}, el("th", { scope: "row" }, reason), el("td", {}, times), el("td", {}, inequality));
  return el("table", { class: "proof" },
    el("tbody", {}, lines.map(({ reason, times, inequality }) => line(reason, times, inequality))),
    el("tfoot", {}, line("Added up: false", "", total)));
}

function scoreLine(name, { rows, right, ties }) {
  const share = `${right.toLocaleString("en")} of ${rows.toLocaleString("en")} right (${((100 * right) / rows).toFixed(1)}%)`;
  return `${name}: ${share}${ties ? `, ${ties} tied` : ""}. `;
}

export function verdict(lab) {
  const box = lab.$("[data-verdict]");
  const ask = channel(lab.$("[data-panel=verdict]"));
  const comparison = el("p", { class: "hint" });
  const button = (text, onclick, kind) => el("button", { type: "button", class: kind, onclick }, text);
  const jump = (step) => step != null && [" ", button("Show it", () => lab.player.goTo(step), "quiet")];

  async function addProducts() {
    const changes = await ask("api/products", lab.run.experiment);
    if (changes) lab.edit(changes);
  }

  function nextMoves({ kind }, { more_epochs: epochs, is_xor: xor, experiment }) {
    return [
      kind === "separable" && epochs && button("Go on", () => lab.edit({ epochs, stop_when_learned: true }), "primary"),
      kind === "impossible" && experiment.learn_bias === false && button("Let the bias learn", () => lab.edit({ learn_bias: true })),
      kind === "impossible" && experiment.learn_bias !== false && button("Add a product input", addProducts, "primary"),
      kind === "impossible" && xor && button("Use two layers", () => lab.look({ layers: true })),
      experiment.products?.length > 0 && button("Remove the products", () => lab.edit({ products: undefined })),
    ];
  }

  lab.root.addEventListener("compared", ({ detail }) => fill(comparison, detail?.sentence, jump(detail?.step)));

  return {
    fill: ask.cancel,
    report(run) {
      const { verdicts, output_names: names, colours, parting, scores, table, experiment } = run;
      const own = verdicts[lab.output];
      const [mark, tone] = MARKS[own.kind];
      const products = run.input_names.slice(run.input_names.length - (experiment.products?.length ?? 0));
      const other = ({ sentence }, which) => which !== lab.output && el("button", {
        type: "button", class: "other-output tucked", style: `--output: ${colours[which]}`, onclick: () => lab.look({ output: which }),
      }, `${names[which]}: ${sentence}`);
      const hadFocus = box.contains(document.activeElement);
      fill(box,
        el("p", { class: "sentence" }, el("span", { class: tone, "aria-hidden": "true" }, `${mark} `), names.length > 1 && `${names[lab.output]}: `, own.sentence),
        table && el("p", {}, scoreLine("Training", scores.training), scores.held_out && scoreLine("Held out", scores.held_out)),
        comparison,
        products.length > 0 && el("p", { class: "hint" }, `With ${products.join(", ")} as extra input${products.length > 1 ? "s" : ""}.`),
        own.proof && !table && proofTable(own.proof),
        el("div", { class: "row" }, nextMoves(own, run)),
        own.notes.map((note) => el("p", { class: "hint" }, note)),
        parting && el("p", { class: "hint", "data-parting": true }, parting.sentence, jump(parting.step)),
        own.proof && table && el("details", { class: "tucked" }, el("summary", {}, "The proof"), proofTable(own.proof)),
        verdicts.map(other));
      if (hadFocus) box.focus();
    },
  };
}
