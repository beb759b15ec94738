// Help with a question: hints, the worked solution, and the way to the lab.

import { linkTo } from "../address.js";
import { byId, el, fill } from "../dom.js";
import { t } from "../wording.js";
import { suggest, unbroken } from "./boxes.js";

/** List these hints and the solution's first `revealed` parts. Gives the answer that those hold. */
export function listHelp(form, { solution, steps }, hints, revealed) {
  const item = (title, text) => el("li", {}, el("b", {}, title), " ", unbroken(text));
  const parts = solution.slice(0, revealed);
  fill(
    byId("help"),
    hints.map((hint, index) => item(t("Hint {number}.", { number: index + 1 }), hint)),
    parts.map((part, index) =>
      item(steps ? t("Step {step}.", { step: index + 1 }) : t("Solution."), part.working),
    ),
  );
  byId("solve").textContent =
    revealed === solution.length ? t("Hide") : revealed ? t("Next step") : t("Solution");
  const known = Object.assign({}, ...parts.map((part) => part.answer));
  suggest(form, known);
  return known;
}

export function showNewestHelp() {
  byId("help").lastChild?.scrollIntoView({ block: "nearest" });
}

export async function offerLab({ steps, experiment }, step) {
  byId("lab").textContent = steps
    ? t("Open step {step} in the lab", { step })
    : t("Solution in the lab");
  byId("lab").href = await linkTo("logic", { experiment }, step);
}
