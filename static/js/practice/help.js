// Help with a question: hints, the worked solution, and the way to the lab.

import { linkTo } from "../address.js";
import { byId, el, fill } from "../dom.js";
import { unbroken } from "./boxes.js";

/** Show the solution's values faintly in the empty boxes. */
function suggest(form, known) {
  for (const field of form.querySelectorAll("[inputmode]"))
    field.placeholder = known[field.name] ?? "";
  for (const field of form.querySelectorAll(".choice input"))
    field.classList.toggle("true", known[field.name] === field.value);
  for (const field of form.querySelectorAll("select"))
    field.options[0].text =
      [...field.options].find((option) => option.value === known[field.name])?.text ?? "?";
}

/** List these hints and the solution's first `revealed` parts. Gives the answer that those hold. */
export function listHelp(form, { solution, steps }, hints, revealed) {
  const item = (title, text) => el("li", {}, el("b", {}, `${title}. `), unbroken(text));
  const parts = solution.slice(0, revealed);
  fill(
    byId("help"),
    hints.map((hint, index) => item(`Hint ${index + 1}`, hint)),
    parts.map((part, index) => item(steps ? `Step ${index + 1}` : "Solution", part.working)),
  );
  byId("solve").textContent =
    revealed === solution.length ? "Hide" : revealed ? "Next step" : "Solution";
  const known = Object.assign({}, ...parts.map((part) => part.answer));
  suggest(form, known);
  return known;
}

export function showNewestHelp() {
  byId("help").lastChild?.scrollIntoView({ block: "nearest" });
}

export async function offerLab({ steps, experiment }, step) {
  byId("lab").textContent = steps ? `Open step ${step} in the lab` : "Solution in the lab";
  byId("lab").href = await linkTo("logic", { experiment }, step);
}
