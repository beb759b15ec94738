// “Fool the filter” on a phone. The server judges each try, and keeps the best.

import { el, notice, say } from "../../dom.js";
import { t, tn } from "../../wording.js";
import { button } from "../parts.js";

function outcomeOf({ through, edits }) {
  if (!edits) return t("Caught. Change something first.");
  return through
    ? tn("Through in {count} edit!", "Through in {count} edits!", edits)
    : tn("Still caught after {count} edit.", "Still caught after {count} edits.", edits);
}

export function fool({ text, longest, mine }, phone) {
  const field = el("textarea", { rows: 4, maxlength: longest, "aria-label": t("Your version") });
  const [outcome, best] = [el("p", { class: "caution", role: "status" }), el("p", {})];
  field.value = phone.draft ?? mine?.latest.text ?? text;
  field.addEventListener("input", () => (phone.draft = field.value));
  const send = () =>
    field.value.trim() ? phone.send(field.value) : notice(t("Type an email first."));
  const buttons = el(
    "div",
    { class: "labels" },
    button(t("Try it"), send, { class: "primary" }),
    button(t("Start again"), () => (phone.draft = field.value = text)),
  );

  return {
    nodes: [
      el("h1", {}, t("Get this spam past the filter.")),
      el("p", { class: "hint" }, t("A word added, removed or changed is an edit. Fewest wins.")),
      field,
      buttons,
      outcome,
      best,
    ],
    show({ open, mine, unsent }) {
      [field.readOnly, buttons.hidden] = [!open, !open];
      say(outcome, mine && !unsent ? outcomeOf(mine.latest) : null);
      const edits = mine?.best?.edits;
      say(best, edits ? tn("Your best: {count} edit.", "Your best: {count} edits.", edits) : null);
    },
  };
}
