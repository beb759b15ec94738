// The emails that are typed and labelled on the page.

import { el, fill, say } from "../dom.js";
import { whenChanged } from "../when-changed.js";
import { t } from "../wording.js";
import { excerpt, remover, tag } from "./text.js";

/** Gives `show(emails, heldOut, editable)`. `heldOut` has the places of those not learned from. */
export function mountTyped(root, current, onEdit) {
  const panel = root.querySelector("[data-panel=typed]");
  const another = panel.querySelector("input");

  panel.addEventListener("click", ({ target }) => {
    const [label, text] = [target.dataset.add, another.value.trim()];
    if (!label) return;
    say(panel.querySelector("[data-error]"), text ? null : t("Type an email first."));
    another.value = "";
    another.focus();
    if (text) onEdit({ emails: [[label, text], ...current().emails] });
  });

  function remove(place) {
    panel.querySelector(".scroll").focus();
    onEdit({ emails: current().emails.toSpliced(place, 1) });
  }

  return whenChanged((emails, heldOut, editable) => {
    // Emails that are marked as tests are the only ones held out.
    const marked = emails.some(([, , zone]) => zone === "test");
    const line = ([label, text, zone], place) =>
      el(
        "li",
        {},
        tag(label),
        excerpt(text),
        (marked ? zone === "test" : heldOut.includes(place)) &&
          el("span", { class: "held" }, t("held out")),
        editable && remover(text, () => remove(place)),
      );
    fill(panel.querySelector("ul"), emails.map(line));
  });
}
