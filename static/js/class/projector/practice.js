// Practice on the projector: how many have solved their variant, and the commonest slips.

import { el, fill } from "../../dom.js";
import { unbroken } from "../../practice/boxes.js";
import { whenChanged } from "../../when-changed.js";
import { t } from "../../wording.js";
import { button, keepingFocus } from "../parts.js";
import { shrinkToFit } from "./fit.js";
import { large, tally } from "./tally.js";

const SLIPS_SHOWN = 5;

export function practice({ room }) {
  const node = el("div", { class: "class-words" });
  let opened = null; // the diagnosis whose example shows

  function open(diagnosis) {
    opened = opened === diagnosis ? null : diagnosis;
    draw(room.results);
  }

  function slip({ diagnosis, sentence, count, example }, answered) {
    const isOpen = opened === diagnosis;
    return el(
      "li",
      {},
      button(sentence, () => open(diagnosis), {
        "aria-expanded": String(isOpen),
        "data-name": diagnosis,
        style: `--share: ${count / answered}`,
      }),
      isOpen &&
        el(
          "p",
          { class: "caution" },
          el("b", {}, example.facts),
          " ",
          unbroken(example.explanation),
        ),
    );
  }

  function content(results) {
    const { activity, solved, answered, slips } = results;
    const score = el(
      "p",
      {},
      t("{solved} of {answered} have solved theirs.", { solved: large(solved), answered }),
    );
    if (activity.phase === "open")
      return [
        el("h2", {}, t("Everyone has their own question. Work it out.")),
        tally(results),
        score,
      ];
    const common = slips.slice(0, SLIPS_SHOWN).map((each) => slip(each, answered));
    return [
      el("h2", {}, slips.length ? t("The commonest slips") : t("Nobody made a slip that we know.")),
      el("ol", { class: "class-slips" }, common),
      el("div", { class: "class-foot" }, score),
    ];
  }

  const draw = shrinkToFit(node, (results) =>
    keepingFocus(node, () => fill(node, content(results))),
  );

  return {
    nodes: node,
    show: whenChanged(draw),
    next({ activity, slips }) {
      const at = slips.findIndex(({ diagnosis }) => diagnosis === opened);
      const next = activity.phase === "shown" && slips.slice(0, SLIPS_SHOWN)[at + 1];
      return next && { label: t("Show an example"), act: () => open(next.diagnosis) };
    },
  };
}
