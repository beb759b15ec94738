// The picture: an email with its words tinted, the pull of each word, and the verdict.

import { fill } from "../dom.js";
import { t } from "../wording.js";
import { drawPulls } from "./pulls.js";
import { LABELS, leadingTerms, side } from "./text.js";
import { LONG_EMAIL, mountTinting, tinted } from "./tinting.js";

export function mountEmail(root, { onType, onEnter }) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const view = root.querySelector("[data-view=email]");
  const box = view.querySelector("textarea");
  const tinting = mountTinting(box, part("tinted"));
  let shown = null;

  box.addEventListener("click", onEnter);
  part("type").addEventListener("click", () => {
    onEnter();
    box.focus();
  });
  box.addEventListener("input", () => {
    tinting.follow();
    onType(box.value);
  });

  function showVerdict(label, checked = "", tone = "") {
    part("verdict").textContent = LABELS[label] ?? "";
    part("verdict").className = `verdict ${label ? side(label) : ""}`;
    part("checked").textContent = checked;
    part("checked").className = `checked ${tone}`;
  }

  return {
    setText(text) {
      // A box holds no carriage returns, and an opened email may.
      if (box.value === text.replace(/\r\n?/g, "\n")) return;
      box.value = text;
      tinting.follow();
    },
    focus() {
      box.setSelectionRange(0, 0);
      box.focus();
    },
    /** Tint the box by a judgement of its text, or with null take the tints away. */
    tint: tinting.show,

    /** The typed email's judgement, if it has one, and a sentence on whose weights made it. */
    showTyped(judgement, judge) {
      view.removeAttribute("data-training");
      part("judge").textContent = judge;
      showVerdict(judgement?.label);
      if (judgement === shown) return;
      if ((shown = judgement)) drawPulls(part("pulls"), leadingTerms(judgement), judgement);
      else part("pulls").replaceChildren();
    },

    /** A step of training. While `asking`, it is not yet judged. */
    showStep(step, { asking, onwards }) {
      const nudged = step.changes && !asking;
      shown = step;
      view.dataset.training = onwards ? "onwards" : "";
      fill(
        part("met"),
        step.pieces.map(([text, tint]) => tinted({ text, tint })),
      );
      part("met").classList.toggle("long", part("met").textContent.length > LONG_EMAIL);
      part("judge").textContent = t("A labelled email, judged by the weights so far.");
      drawPulls(part("pulls"), step, { nudged, asking });
      if (asking) return showVerdict(null);
      if (!step.changes) return showVerdict(step.label, t("✓ Right"), "good");
      if (step.label === step.target) return showVerdict(step.label, t("Too close"), "mistake");
      const truth = step.target === "spam" ? t("✕ It is spam") : t("✕ It is ham");
      showVerdict(step.label, truth, "mistake");
    },
  };
}
