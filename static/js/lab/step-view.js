// The step in three beats, each with its numbers.

import { el, fill } from "../dom.js";
import { tuckToFit } from "../fitting.js";
import { presenting } from "../present.js";
import { BEATS } from "../stage/stage.js";
import { t, vector } from "../wording.js";
import { lastSymbol, weightsOf } from "./names.js";
import { biasEquation, sumBars, weightEquation } from "./working.js";

// Working of more characters than this is left to the trace.
const LONGEST = 62;
const LONGEST_PRESENTED = 44;

const line = (...content) => el("p", {}, content);

/** A line of working, if it is short enough to take in at a glance. */
function ifShort(...content) {
  const node = line(content);
  return node.textContent.length <= (presenting() ? LONGEST_PRESENTED : LONGEST) && node;
}

function place({ run, number, step }) {
  const blanks = { step: number, total: run.step_count, epoch: step?.epoch, row: step?.row + 1 };
  if (!step) return t("Ready to learn");
  if (step.row === null) return t("Epoch {step} of {total}", blanks);
  return t("Step {step} of {total}: epoch {epoch}, row {row}", blanks);
}

function beforeLearning({ run, state }, { output, canEdit, stage }) {
  const wrong = run.picture.rows.length === run.rows.count ? state[output].wrong : null;
  const counts = { count: wrong?.length, total: run.scores.training.rows };
  const byHand =
    canEdit &&
    stage.view === "plane" &&
    run.picture.kind === "plane" &&
    !run.picture.products.length;
  const checked = wrong?.length
    ? t("Just now it gets {count} of {total} wrong.", counts)
    : t("Just now it gets every row right.");
  return [
    {
      title: BEATS.guess,
      words: t("Multiply each input by its weight, and add up."),
      formula: ifShort(weightsOf(run, state[output])),
    },
    { title: BEATS.check, words: wrong ? checked : t("Compare with the right answer.") },
    {
      title: BEATS.nudge,
      words: byHand
        ? t("Each mistake moves the weights. Press Learn, or drag the arrow yourself.")
        : t("Each mistake moves the weights. Press Learn."),
    },
  ];
}

/** What the weights that are set by hand make of one row. */
function byTheDials({ run }, { row, goal }) {
  const { beats, formula } = run.first_guesses.find((each) => each.row === row) ?? {};
  const guess = { title: BEATS.guess, words: beats?.[0], formula };
  return !beats ? [] : goal ? [guess, { title: BEATS.check, words: beats[1] }] : [guess];
}

function questions({ run, step, state }, output) {
  const weights = ifShort(weightsOf(run, state[output]));
  const inputs = step.inputs && ifShort(`x = ${vector(step.inputs.slice(0, -1))}`);
  const { target } = step.outputs[output];
  return [
    {
      title: BEATS.guess,
      words: step.inputs ? t("What is the sum?") : t("What is each row’s sum?"),
      formula: [inputs, weights],
    },
    {
      title: BEATS.check,
      words: step.inputs
        ? t("The target is {target}. Is it right?", { target })
        : t("Which rows are wrong?"),
    },
    { title: BEATS.nudge, words: t("Do the weights change?") },
  ];
}

function told({ run, step }, output) {
  const own = step.outputs[output];
  const [guess, check, nudge] = own.beats;
  const competes = run.multiclass === "joint" && Boolean(step.inputs);
  const sum = ifShort(own.formula) || t("The sum is {sum}.", own);
  const ofRivals = (each, j) =>
    each.change && ifShort(`${run.output_names[j]}: `, weightEquation(run, step, j));
  const biasOf = (each, j) =>
    each.change ? `${run.output_names[j]}: ${lastSymbol(run)} = ${step.after[j].shown.at(-1)}` : [];
  const biases = () => ifShort(step.outputs.flatMap(biasOf).join(", "));
  const ofOne = () => [
    ifShort(weightEquation(run, step, output)),
    run.settings.learn_bias && line(biasEquation(run, step, output)),
  ];
  return [
    {
      title: BEATS.guess,
      words: guess,
      formula: step.inputs && (run.picture.by_class ? sumBars(run, step) : sum),
    },
    {
      title: BEATS.check,
      words: check,
      tone: (competes ? step.changes : own.mistakes > 0) && "wrong",
    },
    {
      title: BEATS.nudge,
      words: nudge,
      tone: (competes ? step.changes : own.change) ? "moves" : "idle",
      formula: competes
        ? [step.outputs.map(ofRivals), run.settings.learn_bias && step.changes && biases()]
        : own.change && ofOne(),
    },
  ];
}

function kept({ run, state }, output) {
  const words = {
    last: t("The weights that it ends with."),
    pocket: t("The best weights that it met, from its pocket."),
    averaged: t("The average of the weights over all steps."),
  }[run.settings.keep];
  return [
    { title: t("Result."), words, tone: "kept", formula: ifShort(weightsOf(run, state[output])) },
  ];
}

export function stepView(lab) {
  const chooser = lab.$("[data-output]");
  chooser.addEventListener("input", () => lab.look({ output: Number(chooser.value) }));

  /** On a projector the curves give way to a long step, and then its working does. */
  function fit() {
    const side = lab.$(".side");
    const spare = [".chart-panel", ".formula"].flatMap((kind) =>
      [...side.querySelectorAll(kind)].reverse(),
    );
    if (presenting())
      tuckToFit(
        side,
        spare.map((node) => [node]),
      );
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(lab.$(".side"));
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(lab.$(".ending"));

  function beatsOf(moment) {
    const { run, step, asking, atRest } = moment;
    if (!step && lab.state.dials && run.first_guesses) return byTheDials(moment, lab.state);
    if (!step) return beforeLearning(moment, lab);
    return (asking ? questions : atRest ? kept : told)(moment, lab.output);
  }

  return {
    report({ output_names: names }) {
      chooser.parentElement.hidden = names.length < 2;
      fill(
        chooser,
        names.map((name, value) => el("option", { value, selected: value === lab.output }, name)),
      );
    },
    frame(moment) {
      const ending = moment.finished ? moment.run.verdicts[lab.output]?.sentence : "";
      lab.root.toggleAttribute("data-begun", moment.number > 0);
      lab.root.toggleAttribute("data-finished", moment.finished);
      lab.stage.tell(place(moment), beatsOf(moment), ending);
      fit();
    },
  };
}
