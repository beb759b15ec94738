// How the filter does on held-out emails: the counts, the threshold, and the ones it misjudged.

import { el, fill } from "../dom.js";
import { counted, percent, signed, whole } from "../wording.js";
import { tag } from "./text.js";

const EXCERPT = 200;

export const errorsOf = (test) => test.spam_missed + test.ham_blocked;
export const emailsOf = (test) => errorsOf(test) + test.spam_caught + test.ham_passed;

export function mountScore(root, { onThreshold, onOpen }) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const slider = part("threshold");
  let thresholds = [];

  function showCounts() {
    const { threshold, ...test } = thresholds[slider.value];
    const emails = emailsOf(test);
    const ham = test.ham_passed + test.ham_blocked;
    const texts = {
      ...Object.fromEntries(Object.entries(test).map(([name, count]) => [name, whole(count)])),
      accuracy: percent(emails - errorsOf(test), emails),
      emails: `right, out of ${whole(emails)}`,
      baseline: percent(ham, emails),
      threshold: signed(threshold),
      trade: `Spam caught: ${percent(test.spam_caught, emails - ham)}. Ham blocked: ${percent(test.ham_blocked, ham)}.`,
    };
    for (const node of root.querySelectorAll("[data-score]"))
      node.textContent = texts[node.dataset.score];
    slider.setAttribute("aria-valuetext", `${texts.threshold}. ${texts.trade}`);
  }

  function showMisjudged({ misjudged, test }) {
    const errors = errorsOf(test);
    const cut = errors > misjudged.length ? `; here are the worst ${misjudged.length}` : "";
    part("misjudged-count").textContent = errors
      ? `At threshold 0 it gets ${counted(errors, "held-out email")} wrong${cut}. Open one to see why.`
      : "No held-out email is misjudged.";
    const line = ({ label, text, sum }) =>
      el(
        "li",
        {},
        tag(label),
        el(
          "button",
          { type: "button", class: "quiet excerpt", onclick: () => onOpen(text) },
          text.trim().slice(0, EXCERPT) || "(no text)",
        ),
        el("span", {}, `sum ${signed(sum)}`),
      );
    fill(part("misjudged"), misjudged.map(line));
  }

  slider.addEventListener("input", () => {
    showCounts();
    onThreshold(thresholds[slider.value].threshold);
  });

  /** Show a training at the nearest threshold that it offers, and give that threshold. */
  return function show(training, wanted) {
    thresholds = training.thresholds;
    const gaps = thresholds.map(({ threshold }) => Math.abs(threshold - wanted));
    slider.max = thresholds.length - 1;
    slider.value = gaps.indexOf(Math.min(...gaps));
    part("untested").hidden = emailsOf(training.test) > 0;
    part("score").hidden = !part("untested").hidden;
    showCounts();
    showMisjudged(training);
    return thresholds[slider.value].threshold;
  };
}
