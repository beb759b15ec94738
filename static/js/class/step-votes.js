// The stage's next step as a vote. The server has worked the step already; this only words it.

import { weightsOf } from "../lab/names.js";
import { signed, t, vector } from "../wording.js";

const MOST_OPTIONS = 5;
const NUDGES = [t("They stay as they are"), t("They move towards x"), t("They move away from x")];

/** The step that the stage asks about or would show next, if it holds that one. */
export const stepAhead = ({ asking, number, timeline }) => timeline.get(number + Number(!asking));

function aboutOneRow(run, step, output) {
  const { target, change, parts, beats, formula } = step.outputs[output];
  const row = { x: vector(step.inputs.slice(0, -1)), target };
  return {
    question: t("The next row is x = {x}, with the target {target}. What do the weights do?", row),
    facts: weightsOf(run, step.before[output]),
    options: NUDGES,
    correct: !change ? 0 : parts[0][1] > 0 ? 1 : 2,
    explanation: t("The perceptron’s step: {formula}. {beats}", {
      formula,
      beats: beats.join(" "),
    }),
  };
}

function aboutAnEpoch(run, step, output) {
  const { mistakes, beats } = step.outputs[output];
  const last = Math.min(MOST_OPTIONS - 1, run.scores.training.rows);
  const options = Array.from({ length: last + 1 }, (_, count) => String(count));
  if (last < run.scores.training.rows) options[last] = t("{last} or more", { last });
  return {
    question: t("How many rows do these weights get wrong?"),
    facts: weightsOf(run, step.before[output]),
    options,
    correct: Math.min(mistakes, last),
    explanation: beats[1],
  };
}

const anyChange = (step, output) => ({
  question: t("Do the weights change in the next step?"),
  facts: step.inputs ? `x = ${vector(step.inputs.slice(0, -1))}` : "",
  options: [t("Yes"), t("No")],
  correct: step.changes ? 0 : 1,
  explanation: step.outputs[output].beats.join(" "),
});

export function labVote({ run, output }, step) {
  if (run.multiclass === "joint" || run.picture.kind === "fit") return anyChange(step, output);
  return (step.inputs ? aboutOneRow : aboutAnEpoch)(run, step, output);
}

export function spamVote({ pieces, target, label, sum, changes, terms, others, rest }) {
  const email = pieces.map(([text]) => text).join("");
  const weights = terms.map(({ word, weight }) => `${word} ${signed(weight)}`).join(", ");
  const blanks = { email, target, label, weights, sum: signed(sum), rest: signed(rest) };
  return {
    question: t("“{email}” is {target}. What do its words’ weights do?", blanks),
    facts: others
      ? t("Weights: {weights}. The other words add {rest}.", blanks)
      : t("Weights: {weights}", blanks),
    options: [t("They stay as they are"), t("They go up"), t("They go down")],
    correct: !changes ? 0 : target === "spam" ? 1 : 2,
    explanation: t("The sum is {sum}, so it says {label}. The email is {target}.", blanks),
  };
}

export function pictureVote({ classes }, { row, label, sums, changes, beats }) {
  const named = sums?.map((sum, at) => `${classes[sums.length > 1 ? at : 1]}: ${sum}`);
  return {
    question:
      row === null
        ? t("Do the weights change in the next step?")
        : t("The next picture is “{name}”. Do the weights change?", { name: classes[label] }),
    facts: named ? t("Its sums are {sums}", { sums: named.join(", ") }) : "",
    options: [t("Yes"), t("No")],
    correct: changes ? 0 : 1,
    explanation: beats.join(" "),
  };
}
