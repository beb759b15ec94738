// Fool the filter: the score of the challenge.

import { say } from "../dom.js";
import { t, tn } from "../wording.js";

export const STOCK_SPAM = "Click now to claim your free prize money!";

export function mountGame(root) {
  const line = root.querySelector("#spam-challenge");
  let best = { against: null, edits: Infinity };

  function score({ label, edits, original_label: originalLabel }) {
    // Only an edit can win, and not a change to the filter.
    if (originalLabel !== "spam")
      return t("This filter lets the spam past as it is. Train a better one, then try again.");
    if (!edits) return t("Get this past the filter. A word added, removed or changed is an edit.");
    if (label === "spam")
      return tn("Still caught after {count} edit.", "Still caught after {count} edits.", edits);
    best.edits = Math.min(best.edits, edits);
    return tn(
      "Fooled in {count} edit! Your best is {best}.",
      "Fooled in {count} edits! Your best is {best}.",
      edits,
      { best: best.edits },
    );
  }

  /** `against` names the filter and the spam: a best score holds for that pair only. */
  return function show(judgement, against) {
    if (against !== best.against) best = { against, edits: Infinity };
    say(line, judgement?.edits === undefined ? null : score(judgement));
  };
}
