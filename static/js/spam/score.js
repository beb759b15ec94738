// How the filter does on held-out emails: the counts, the threshold, and the ones it misjudged.

import { el, fill } from "../dom.js";
import { percent, signed, t, tn } from "../wording.js";
import { tag } from "./text.js";

const EXCERPT = 200;

export const errorsOf = (test) => test.spam_missed + test.ham_blocked;
export const emailsOf = (test) => errorsOf(test) + test.spam_caught + test.ham_passed;

/** A training's counts at the nearest threshold that it was scored at. The email uses that too. */
export function testAt({ thresholds }, wanted) {
  const gap = ({ threshold }) => Math.abs(threshold - wanted);
  return thresholds.reduce((best, each) => (gap(each) < gap(best) ? each : best));
}

export function mountScore(root, { onThreshold, onOpen }) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const slider = part("threshold");
  let shown = null;
  let gesture = null;

  function showCounts(test) {
    const emails = emailsOf(test);
    const ham = test.ham_passed + test.ham_blocked;
    const texts = {
      spam_caught: t("{spam_caught} caught", test),
      spam_missed: t("{spam_missed} missed", test),
      ham_blocked: t("{ham_blocked} blocked", test),
      ham_passed: t("{ham_passed} passed", test),
      accuracy: percent(emails - errorsOf(test), emails),
      emails: t("right, out of {emails}", { emails }),
      baseline: percent(ham, emails),
      threshold: t("Spam when the sum is above {sum}", { sum: signed(test.threshold) }),
      trade: t("Spam caught: {caught}. Ham blocked: {blocked}.", {
        caught: percent(test.spam_caught, emails - ham),
        blocked: percent(test.ham_blocked, ham),
      }),
    };
    for (const node of root.querySelectorAll("[data-score]"))
      node.textContent = texts[node.dataset.score];
    slider.setAttribute("aria-valuetext", texts.trade);
  }

  function showMisjudged({ misjudged, test }) {
    const [count, listed] = [errorsOf(test), misjudged.length];
    part("misjudged-count").textContent = !count
      ? t("At threshold 0 no held-out email is misjudged.")
      : count > listed
        ? t("At threshold 0 it gets {count} held-out emails wrong. Here are the worst {listed}.", {
            count,
            listed,
          })
        : tn(
            "At threshold 0 it gets {count} held-out email wrong. Open it to see why.",
            "At threshold 0 it gets {count} held-out emails wrong. Open one to see why.",
            count,
          );
    const line = ({ label, text, sum }) =>
      el(
        "li",
        {},
        tag(label),
        el(
          "button",
          { type: "button", class: "quiet excerpt", onclick: () => onOpen(text) },
          text.trim().slice(0, EXCERPT) || t("(no text)"),
        ),
        el("span", {}, t("sum {sum}", { sum: signed(sum) })),
      );
    fill(part("misjudged"), misjudged.map(line));
  }

  // One drag is one step for Back.
  slider.addEventListener("pointerdown", () => (gesture = {}));
  slider.addEventListener("input", () =>
    onThreshold(shown.thresholds[slider.value].threshold, gesture),
  );

  return function show(training, test) {
    if (training !== shown) showMisjudged((shown = training));
    slider.max = training.thresholds.length - 1;
    slider.value = training.thresholds.indexOf(test);
    part("untested").hidden = emailsOf(test) > 0;
    part("score").hidden = !emailsOf(test);
    showCounts(test);
  };
}
