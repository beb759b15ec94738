// What is said about the picture. `deciding`, `stepping` and `finished` are for the stage's `tell`.

import { el } from "../dom.js";
import { BEATS } from "../stage/stage.js";
import { percent, signed, t, tn } from "../wording.js";
import { emailsOf, errorsOf } from "./score.js";
import { addition, leadingTerms, named } from "./text.js";

const MOVES_TOLD = 2;
const LONGEST_ADDITION = 44; // characters

/** The picture has every term, so a long addition is not written out again. */
function shortAddition(email) {
  const written = addition(email);
  return written.textContent.length > LONGEST_ADDITION ? null : written;
}

/** Why a sum gives its verdict. */
function reason({ sum, label, threshold = "0" }) {
  const blanks = { sum: signed(sum), threshold: signed(threshold), label: named(label) };
  return label === "spam"
    ? t("{sum} is above {threshold}, so: {label}.", blanks)
    : t("{sum} is not above {threshold}, so: {label}.", blanks);
}

/** How the typed email is judged. */
export const deciding = (judgement) => [
  "",
  [
    { title: t("Count."), words: t("Each word’s count is an input. The bias has the input 1.") },
    {
      title: t("Weigh."),
      words: t("Add up every weight × input."),
      formula: judgement && shortAddition(leadingTerms(judgement)),
    },
    {
      title: t("Decide."),
      words: judgement ? reason(judgement) : t("A large enough sum means spam."),
      tone: "moves",
    },
  ],
];

function check({ target, label, changes }) {
  const blanks = { label: named(target) };
  if (label !== target) return t("It is {label}. Wrong.", blanks);
  return changes ? t("It is {label}. Too close.", blanks) : t("It is {label}. Right.", blanks);
}

function nudge({ target, changes, terms }) {
  if (!changes) return { words: t("Nothing to mend."), tone: "idle" };
  const [bias, ...words] = terms.filter((term) => term.value !== "0");
  const sign = target === "spam" ? "+" : "−";
  const move = ({ word, weight, value, new_weight: after }) =>
    el("div", {}, `${word}: ${signed(weight)} ${sign} ${value} = `, el("b", {}, signed(after)));
  return {
    words:
      target === "spam"
        ? t("Add each input to its weight.")
        : t("Take each input from its weight."),
    formula: [...words, bias].slice(0, MOVES_TOLD).map(move),
    tone: "moves",
  };
}

/** A step of training. Step 0, and a step that is still a question, keep their answers back. */
export function stepping({ number, step, asking }, { steps_per_epoch: emails }) {
  const where = number
    ? t("epoch {epoch}, email {email} of {emails}", {
        epoch: Math.ceil(number / emails),
        email: ((number - 1) % emails) + 1,
        emails,
      })
    : t("every weight starts at 0");
  if (!number || asking)
    return [
      where,
      [
        { title: BEATS.guess, words: t("What is the sum, and is it above 0?") },
        { title: BEATS.check, words: t("Does the label agree?"), tone: "idle" },
        { title: BEATS.nudge, words: t("If not, which weights move?"), tone: "idle" },
      ],
    ];
  return [
    where,
    [
      { title: BEATS.guess, words: reason(step), formula: shortAddition(step) },
      { title: BEATS.check, words: check(step), tone: step.changes && "wrong" },
      { title: BEATS.nudge, ...nudge(step) },
    ],
  ];
}

function ending(run, { trained_on: emails, errors }) {
  const [steps, epochs] = [run?.step_count - 1, errors.training.length];
  if (run?.ends === "learned")
    return t("Epoch {epoch} needed no nudge.", { epoch: steps / emails });
  if (run?.ends === "cut")
    return t("Learn shows the first {steps} of its {all} steps.", { steps, all: emails * epochs });
  return tn(
    "After {count} epoch it gets {wrong} of {emails} wrong.",
    "After {count} epochs it gets {wrong} of {emails} wrong.",
    epochs,
    { wrong: errors.training.at(-1), emails },
  );
}

function tested(test) {
  const emails = emailsOf(test);
  if (!emails) return { title: t("Try it."), words: t("Type an email that it has not seen.") };
  const share = el("b", { class: "headline" }, percent(emails - errorsOf(test), emails));
  const baseline = percent(test.ham_passed + test.ham_blocked, emails);
  return {
    title: t("Tested."),
    words: tn(
      "{share} right on {count} held-out email. Always saying ham gets {baseline}.",
      "{share} right on {count} held-out emails. Always saying ham gets {baseline}.",
      emails,
      { share, baseline },
    ),
  };
}

/** The end of a training. `test` has the held-out counts at the threshold in use. */
export function finished({ training, stale }, run, test) {
  const title = run?.ends === "learned" ? t("Learned.") : t("Trained.");
  return [
    stale
      ? t("These results are from before.")
      : t("Read {spam} spam and {ham} ham.", training.read),
    [
      { title, words: ending(run, training) },
      { ...tested(test), tone: "moves" },
    ],
  ];
}

/** Which weights judge the typed email. */
export function judgeOf({ kind, stale }, { corrections, switches }, midRun) {
  if (kind === "hand") return t("Type anything. Weights set by hand judge it.");
  if (stale) return t("Judged by the filter from before, as the new one was not made.");
  if (midRun) return t("Judged by the finished filter, not by this step’s weights.");
  if (corrections.length)
    return tn(
      "Judged by the filter with your correction.",
      "Judged by the filter with your {count} corrections.",
      corrections.length,
    );
  if (kind === "saved") return t("Type anything. The saved filter judges it.");
  return switches.includes("averaging")
    ? t("Type anything. The averaged weights judge it.")
    : t("Type anything. The learned weights judge it.");
}
