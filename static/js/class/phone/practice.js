// Practice on a phone: this student's variant, in the boxes of the practice page.

import { el, notice, say } from "../../dom.js";
import { fillIn, filledIn, moveOnWithEnter, showMarks, unbroken } from "../../practice/boxes.js";
import { KINDS } from "../../practice/kinds.js";
import { t } from "../../wording.js";

/** Only to keep a picture in step with the boxes. It is the server that reads them for marking. */
function roughValues(answer) {
  const values = Object.entries(answer).map(([box, text]) => [box, Number(text.replace("−", "-"))]);
  return Object.fromEntries(values.filter(([, value]) => Number.isFinite(value)));
}

export function practice({ question, mine }, phone) {
  const form = el("form", { "aria-label": t("Your answer") });
  const boxes = KINDS[question.kind](question, form, roughValues);
  const check = el("button", { class: "primary" }, t("Check"));
  const outcome = el("p", { class: "caution", role: "status" });
  const fields = el("fieldset", { class: "stack", id: "boxes" }, boxes.nodes, outcome, check);
  form.append(fields);
  fillIn(form, phone.draft ?? mine?.boxes ?? {});
  boxes.follow?.(filledIn(form));
  moveOnWithEnter(form);

  form.addEventListener("input", () => {
    phone.draft = filledIn(form);
    boxes.follow?.(phone.draft);
    say(outcome, null);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!Object.keys(filledIn(form)).length) return notice(t("Fill in the first box, then check."));
    await phone.send(filledIn(form));
    form.querySelector('[data-result="wrong"]')?.scrollIntoView({ block: "nearest" });
  });

  function outcomeOf({ solved, marks }) {
    if (solved) return t("Solved.");
    const slipped = marks.some(({ result }) => result === "wrong");
    return slipped ? t("Not yet. Mend it, and check again.") : t("Right so far. Fill in the rest.");
  }

  return {
    nodes: [
      el("h1", {}, question.title),
      el("p", {}, unbroken(question.task)),
      el("p", { class: "hint" }, unbroken(question.conventions.join(" "))),
      form,
    ],
    show({ open, mine }) {
      [fields.disabled, check.hidden] = [!open, !open];
      const marked = JSON.stringify(mine?.boxes) === JSON.stringify(filledIn(form));
      showMarks(form, marked ? mine.marks : []);
      say(outcome, marked ? outcomeOf(mine) : null);
    },
  };
}
