// “Fool the filter” on the projector: the spam, the shortest edits, and what it learned from them.

import { el, fill } from "../../dom.js";
import { whenChanged } from "../../when-changed.js";
import { signed, t, tn } from "../../wording.js";
import { shrinkToFit } from "./fit.js";
import { heldBack, large, toTheDesk } from "./tally.js";

const TAGS = { kept: "span", removed: "del", added: "ins" };

const edit = ({ edits, parts }) =>
  el(
    "li",
    {},
    el("b", {}, tn("{count} edit", "{count} edits", edits)),
    el(
      "span",
      { class: "written" },
      parts.map(([kind, text]) => [el(TAGS[kind], {}, text.trim()), " "]),
    ),
  );

export function fool({ room }, { id, text, moves }) {
  const node = el("div", { class: "class-words" });
  const moved = moves.map(([word, from, to]) => `${word} ${signed(from)} → ${signed(to)}`);

  function draw(results) {
    const { through, answered, shortest, activity } = results;
    const open = activity.phase === "open";
    const score = { through: large(through), answered };
    fill(
      node,
      el("h2", {}, open ? t("Get this spam past the filter.") : t("The shortest edits")),
      open && el("p", { class: "class-spam written" }, text),
      open &&
        moved.length > 0 &&
        el("p", { class: "caution" }, t("It has learned: {moves}", { moves: moved.join(",  ") })),
      !open && el("ol", { class: "class-edits" }, shortest.map(edit)),
      el(
        "div",
        { class: "class-foot" },
        el(
          "p",
          {},
          results.answered
            ? t("{through} of {answered} got through.", score)
            : t("Nobody has tried yet."),
        ),
        heldBack(results),
      ),
    );
  }

  return {
    nodes: node,
    show: whenChanged(shrinkToFit(node, draw)),
    next: ({ activity, shortest }) =>
      activity.phase === "shown" &&
      shortest.length > 0 && {
        label: t("Learn, and play again"),
        act: () => room.ask("/learn", { activity: id }),
      },
    aside: toTheDesk,
  };
}
