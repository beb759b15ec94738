// A vote on a phone: one tap, which another replaces.

import { el, say } from "../../dom.js";
import { t } from "../../wording.js";
import { LETTERS, button } from "../parts.js";

export function vote({ question, facts, options }, phone) {
  const [advice, why] = [el("p", { class: "caution" }), el("p", {})];
  const choices = options.map((option, at) =>
    button([el("b", {}, LETTERS[at]), " ", el("span", {}, option)], () => phone.send(at)),
  );

  function adviceOn({ phase, mine, correct }) {
    if (phase === "reopened") return t("Talk to a neighbour, then vote again.");
    if (correct == null) return null;
    const letter = LETTERS[correct];
    return mine === correct
      ? t("You were right: it is {letter}.", { letter })
      : t("The answer is {letter}.", { letter });
  }

  return {
    nodes: [
      el("h1", {}, question),
      facts && el("p", { class: "class-facts" }, facts),
      el("div", { class: "options", role: "group", "aria-label": t("Options") }, choices),
      advice,
      why,
    ],
    show(now) {
      for (const [at, choice] of choices.entries()) {
        choice.disabled = !now.open;
        choice.ariaPressed = at === (now.unsent ?? now.mine);
        choice.classList.toggle("right", at === now.correct);
      }
      say(advice, adviceOn(now));
      say(why, now.explanation);
    },
  };
}
