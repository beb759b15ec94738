// A vote on the projector: the count, the histogram, a second vote beside it, and the answer.

import { el, fill } from "../../dom.js";
import { whenChanged } from "../../when-changed.js";
import { t } from "../../wording.js";
import { LETTERS, button } from "../parts.js";
import { shrinkToFit } from "./fit.js";
import { tally } from "./tally.js";

const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

export function vote({ room }, { question, facts, options, explanation }) {
  const [list, foot] = [el("ol", { class: "class-options" }), el("div")];
  const node = el(
    "div",
    { class: "class-words" },
    el("h2", {}, question),
    facts && el("p", { class: "class-facts" }, facts),
    list,
    foot,
  );

  const bar = (counts, at, round) =>
    el(
      "span",
      { class: `class-votes ${round}` },
      el("i", { style: `--share: ${counts[at] / (total(counts) || 1)}` }),
      t("{count}", { count: counts[at] }),
    );
  const key = (round, text) => el("span", { class: `class-key ${round}` }, text);

  function draw(results) {
    const { phase, correct: given, picked } = results.activity;
    const [first, second] = results.rounds;
    const both = ["compared", "answer"].includes(phase) && total(second) > 0;
    const open = ["open", "reopened"].includes(phase);
    const correct = phase === "answer" ? (given ?? picked) : null;
    const picking = phase === "answer" && given === null;

    function option(text, at) {
      const name = [
        el("b", { class: "class-letter" }, at === correct ? "✓" : LETTERS[at]),
        " ",
        text !== LETTERS[at] || at === correct ? text : el("span", { class: "unseen" }, text),
      ];
      const pick = () => room.act(() => room.turnTo("answer", { correct: at }));
      const bars = both ? [bar(first, at, "earlier"), bar(second, at, "")] : bar(first, at, "");
      return el(
        "li",
        { class: at === correct && "right" },
        picking ? button(name, pick) : el("span", {}, name),
        !open && el("span", { class: "class-bars" }, bars),
      );
    }
    list.classList.toggle("open", open);
    fill(list, options.map(option));
    fill(
      foot,
      phase === "reopened" && el("p", {}, t("Talk to a neighbour, then vote again.")),
      open && tally(results),
      both && el("p", {}, key("earlier", t("First vote")), " ", key("", t("Second vote"))),
      phase === "answer" && explanation && el("p", { class: "caution" }, explanation),
      picking && correct == null && el("p", { class: "hint" }, t("Click the right option.")),
    );
  }

  return {
    nodes: node,
    show: whenChanged(shrinkToFit(node, draw)),
    aside: ({ activity }) =>
      activity.phase === "shown" && {
        label: t("Show the answer"),
        act: () => room.turnTo("answer"),
      },
  };
}
