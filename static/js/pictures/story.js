// Beside the picture: the step in three beats, the result, and the error curve.

import { draw, grow } from "../charts.js";
import { tuckToFit } from "../fitting.js";
import { bare, grownTo } from "../lab/curves.js";
import { lastSymbol } from "../lab/names.js";
import { presenting } from "../present.js";
import { BEATS } from "../stage/stage.js";
import { percent, t } from "../wording.js";

// After these there is no run that belongs to the pictures on show.
const ABOUT_THE_PICTURES = ["drawings", "upload", "corpus", "only"];

const threeBeats = (words, more = []) =>
  Object.values(BEATS).map((title, at) => ({ title, words: words[at], ...more[at] }));

function place({ run, number, step }) {
  const blanks = { step: number, total: run.step_count, epoch: step?.epoch };
  if (!step) return t("Ready to learn");
  if (step.row === null) return t("Epoch {step} of {total}", blanks);
  return t("Step {step} of {total}: epoch {epoch}", blanks);
}

function result({ scores: { training, held_out: held }, settings }, { example }) {
  const blanks = ({ rows, right }) => ({ rows, right, share: percent(right, rows) });
  const kept = {
    pocket: t("These are the best weights that it met."),
    averaged: t("These weights are the average over all steps."),
  }[settings.keep];
  const fooled = example === "biased" && held && 2 * held.right < held.rows;
  return [
    {
      title: t("Training."),
      words: [t("{right} of {rows} right ({share}).", blanks(training)), " ", kept],
    },
    {
      title: t("New pictures."),
      words: held
        ? t("{right} of {rows} held-out ones right ({share}).", blanks(held))
        : t("Only a picture that it has not seen shows what it learned. Draw one."),
      tone: fooled && "wrong",
    },
    fooled && {
      title: t("Why?"),
      words: t("In training, every cross had a mark in the corner. The weights learned the mark."),
    },
  ].filter(Boolean);
}

function aboutTheShift({ classes }, { said, shifted }) {
  const blanks = { count: shifted.by, before: classes[said], after: classes[shifted.said] };
  const moved = {
    right: t("Moved right by {count}, it says “{after}”.", blanks),
    left: t("Moved left by {count}, it says “{after}”.", blanks),
    down: t("Moved down by {count}, it says “{after}”.", blanks),
    up: t("Moved up by {count}, it says “{after}”.", blanks),
  }[shifted.direction];
  return [
    { title: t("In place."), words: t("It says “{before}”.", blanks) },
    { title: t("Shifted."), words: moved, tone: said !== shifted.said && "wrong" },
    {
      title: t("Why?"),
      words: t("A weight belongs to a place. It knows where ink was, not what shape it had."),
    },
  ];
}

function beatsOf(moment, lab) {
  const { run, step, asking, atRest } = moment;
  const judged = lab.trial.onStage(moment);
  if (judged?.shifted) return aboutTheShift(run, judged);
  if (atRest) return result(run, lab.state);
  if (!step)
    return threeBeats([
      t("Lay the picture over the weights, and add up what lies under its ink."),
      t("Compare with the right answer."),
      t("Each mistake adds the picture or takes it away. Press Learn."),
    ]);
  if (asking)
    return threeBeats([t("What will it say?"), t("Is that right?"), t("Do the weights change?")]);
  const [{ bias: before }, { bias: after }] = [step.before[0], step.after[0]];
  const bias =
    step.after.length === 1 && before !== after && `${lastSymbol(run)}: ${before} → ${after}`;
  const sum = step.sums?.length === 1 && `${run.sum_formula} = ${step.sums[0]}`;
  const beats = threeBeats(step.beats, [
    { formula: sum },
    { tone: !step.right && "wrong" },
    { tone: step.changes ? "moves" : "idle", formula: bias },
  ]);
  // The epochs have run out before it learned.
  return moment.finished ? [...beats, result(run, lab.state)[0]] : beats;
}

export function story(lab) {
  const [chart, side] = [lab.$("[data-chart=errors]"), lab.$(".side")];
  let [drawn, told] = [null, null];

  function fit() {
    const spare = [".chart-panel", ".formula", ".trial"].map((kind) => [
      ...side.querySelectorAll(kind),
    ]);
    // On a projector the pad matters once there is something to test, and the curve until then.
    if (presenting()) tuckToFit(side, lab.player.finished ? spare : spare.reverse());
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(side);

  return {
    report(run) {
      if (run === drawn) return;
      drawn = run;
      lab.root.removeAttribute("data-refused");
      lab.stage.offer(["images", "score", "errors"]);
      draw(chart, { ...run.figures.errors, layout: bare(run.figures.errors.layout) });
    },
    frame(moment) {
      const story = [place(moment), beatsOf(moment, lab), moment.finished ? t("Finished.") : ""];
      // Each stroke on the pad repaints, and a screen reader must not hear the step again.
      if (JSON.stringify(story) !== told) lab.stage.tell(...story);
      told = JSON.stringify(story);
      grow(chart, grownTo(moment).errors);
      fit();
    },
    refused({ field }) {
      if (!ABOUT_THE_PICTURES.includes(field)) return;
      lab.root.setAttribute("data-refused", field);
      lab.player.open(null);
      lab.stage.offer(["images"]);
    },
  };
}
