// “That’s wrong”: one nudge on the typed email. Hand-set weights are changed by it. A trained
// filter cannot be, so its corrections are listed in the state and made again after each training.

import { channel } from "../channel.js";
import { el, fill, say } from "../dom.js";
import { signed, t, tn } from "../wording.js";

const MOVES_SHOWN = 4;

/** Show the moves of one update, or with null show nothing. */
function showMoves(node, moves) {
  node.hidden = !moves;
  if (!moves?.length) return fill(node, moves && t("It already agrees, so no weight moved."));
  const spans = moves.map(({ word, before, after }) =>
    el("span", {}, el("b", {}, word), ` ${signed(before)} → ${signed(after)}`),
  );
  const others = spans.splice(MOVES_SHOWN);
  const count = tn(
    "One nudge moved {count} weight.",
    "One nudge moved {count} weights.",
    moves.length,
  );
  fill(
    node,
    el("span", {}, count),
    spans,
    others.length > 0 && el("details", {}, el("summary", {}, t("The others")), others),
  );
}

export function mountCorrections(root, store) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const ask = channel(part("moves"));
  let byHand = null; // the last correction of hand-set weights: { moves, after }

  async function correct({ source, text, corrections }, fields, judgement) {
    const label = judgement.label === "spam" ? "ham" : "spam";
    if (source !== "hand")
      return store.change({ corrections: [...corrections, [label, text, judgement.threshold]] });
    const answer = await ask("api/spam/correct", { ...fields, label, text });
    if (!answer) return;
    const { weights, bias, moves } = answer;
    byHand = { moves, after: JSON.stringify([weights, bias, text]) };
    store.change({ weights, bias });
  }

  /** The moves of the last correction, for as long as its email and its weights are on show. */
  function lastMoves({ source, weights, bias, text, corrections }, filter) {
    if (source !== "hand") return corrections.at(-1)?.[1] === text ? filter.moves : null;
    return byHand?.after === JSON.stringify([weights, bias, text]) ? byHand.moves : null;
  }

  part("forget").addEventListener("click", () => store.change({ corrections: undefined }));

  /** `fields` name the `filter` in a request. */
  return function show(state, filter, fields, judgement) {
    const count = filter.kind === "hand" ? 0 : state.corrections.length;
    const standsIn = filter.stale || (filter.kind === "hand") !== (state.source === "hand");
    part("wrong").disabled = !judgement || standsIn || state.original !== null;
    part("wrong").onclick = () => correct(state, fields, judgement);
    showMoves(part("moves"), lastMoves(state, filter));
    part("corrected").hidden = !count;
    const forget = tn("Forget my correction", "Forget my {count} corrections", count);
    say(part("forget"), count ? forget : null);
  };
}
