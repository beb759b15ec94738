// Fool the filter: the score of the challenge.

import { say } from "../dom.js";
import { counted } from "../wording.js";

export const STOCK_SPAM = "Click now to claim your free prize money!";

export function mountGame(root) {
  const line = root.querySelector("#spam-challenge");
  let best = { against: null, edits: Infinity };

  function score({ label, edits }) {
    const record = Number.isFinite(best.edits) ? ` Your best is ${best.edits}.` : "";
    if (label === "spam")
      return edits
        ? `Still caught after ${counted(edits, "edit")}.${record}`
        : `Get this spam past the filter. Each word added, removed or changed is one edit.${record}`;
    if (!edits) return "This spam gets past as it is. Train a better filter, then try again.";
    best.edits = Math.min(best.edits, edits);
    return `Fooled in ${counted(edits, "edit")}! Your best is ${best.edits}.`;
  }

  /** `against` names the filter and the spam: a best score holds for that pair only. */
  return function show(judgement, against) {
    if (against !== best.against) best = { against, edits: Infinity };
    const playing = judgement.edits !== undefined;
    root.querySelector("#spam-fool").setAttribute("aria-pressed", playing);
    say(line, playing ? score(judgement) : null);
  };
}
