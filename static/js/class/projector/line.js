// “Draw the line” on the projector: the class's lines, then the perceptron's, then any proof.

import { post } from "../../api.js";
import { el, fill, svg } from "../../dom.js";
import { proofTable } from "../../lab/proof-table.js";
import { drawLine } from "../../picture/marks.js";
import { between, createMotion, phase as eased } from "../../picture/motion.js";
import { regions } from "../../picture/regions.js";
import { heightAt, rowsOf } from "../../picture/rows.js";
import { whenChanged } from "../../when-changed.js";
import { t, tn } from "../../wording.js";
import { mountPoints, through } from "../points.js";
import { shrinkToFit } from "./fit.js";
import { large, tally } from "./tally.js";

const NUDGES_SHOWN = 12;
const NUDGE_MS = 600;

/** The run's first few boundaries, and the one that it ends with. */
async function attempt({ experiment, points, targets }) {
  const own = { inputs: points, targets, preset: "practical", keep: "last" };
  const run = await post("api/train?narrate=1&step=1", experiment ?? own);
  const nudged = run.steps.filter(({ changes }) => changes).map(({ after }) => run.states[after]);
  const states = [run.stage.start, ...nudged.slice(0, NUDGES_SHOWN), run.stage.kept];
  const all = states.map(([{ floats }]) => floats);
  // On XOR it may end with no line at all, and its last real try says more.
  const path = all.filter(([w1, w2], at) => w1 || w2 || !at);
  return {
    path: path.filter((weights, at) => String(weights) !== String(path[at - 1])),
    rows: rowsOf({ ...run, ...run.stage }, 0),
    verdict: run.verdicts[0],
  };
}

function howTheyDid({ separate, answered, fewest_wrong: fewest }) {
  const blanks = { separate: large(separate), count: answered };
  return [
    el(
      "p",
      {},
      tn(
        "{separate} of {count} line separates them.",
        "{separate} of {count} lines separate them.",
        answered,
        blanks,
      ),
    ),
    fewest > 0 &&
      el(
        "p",
        {},
        tn("The best gets {count} point wrong.", "The best get {count} points wrong.", fewest),
      ),
  ];
}

export function line({ room }, activity) {
  const [box, words] = [el("div", { class: "canvas" }), el("div", { class: "class-words" })];
  let [results, tried, trying, timer] = [room.results, null, null, null];
  let drawnPhase = null;
  let [at, weights] = [0, null]; // where the perceptron is on its path

  const plane = mountPoints(box, activity, (frame) => {
    // The more lines, the fainter each, so that where they agree shows.
    const strength = Math.max(0.12, Math.min(0.8, 2.2 / Math.sqrt(results.lines.length)));
    const theirs = results.lines.map(({ ends, wrong }) =>
      drawLine(through(frame, ends), wrong ? "boundary theirs wrong" : "boundary theirs"),
    );
    const style = `--strength: ${strength * (weights ? 0.5 : 1)}`;
    return [[svg("g", { style }, theirs), weights && drawBoundary(frame)]];
  });
  plane.describe(t("The points, and the lines drawn between them."));

  function drawBoundary(frame) {
    const sumAt = (pixel) => heightAt(weights, tried.rows.placeOf(frame.value(pixel)));
    const { fills, borders } = regions(frame, (pixel) => [0, sumAt(pixel)]);
    return [drawLine(fills[1], "region", "var(--on)"), drawLine(borders, "boundary")];
  }

  const swing = createMotion((share) => {
    if (!isTrying()) return;
    weights = between(tried.path[Math.max(0, at - 1)], tried.path[at], eased(share, 0, 1));
    plane.draw();
  });
  const isTrying = () => ["perceptron", "proof"].includes(results.activity.phase);
  const isDone = () => tried && at === tried.path.length - 1;

  function playFrom(place) {
    at = Math.min(place, tried.path.length - 1);
    clearTimeout(timer);
    swing(at > 0);
    tell();
    if (!isDone() && box.isConnected) timer = setTimeout(playFrom, NUDGE_MS, at + 1);
  }

  const tell = shrinkToFit(words, () => {
    const { phase } = results.activity;
    const { sentence, proof } = tried?.verdict ?? {};
    if (phase === "proof" && proof)
      return fill(words, el("h2", {}, t("Nobody can.")), proofTable(proof));
    const key = (kind, text) => el("p", { class: `class-key ${kind}` }, text);
    fill(
      words,
      el("h2", {}, t("Draw a line between the circles and the squares.")),
      phase === "open" ? tally(results) : howTheyDid(results),
      phase === "shown" && [key("separates", t("separates")), key("wrong", t("does not"))],
      isTrying() && [
        key("perceptron", t("The perceptron")),
        el(
          "p",
          {},
          isDone()
            ? proof
              ? t("It cannot do it either.")
              : sentence
            : t("Each mistake moves its line…"),
        ),
      ],
    );
  });

  async function draw(next) {
    const [before, { phase }] = [drawnPhase, next.activity];
    [results, drawnPhase] = [next, phase];
    box.classList.toggle("beside-proof", phase === "proof");
    if (!isTrying()) {
      clearTimeout(timer);
      weights = null;
    }
    plane.draw();
    tell();
    if (!isTrying() || phase === before) return;
    tried ??= await (trying ??= attempt(activity).catch(failed));
    if (!tried || phase !== results.activity.phase) return;
    playFrom(phase === "proof" || before === "proof" ? Infinity : 0);
    room.refresh();
  }

  function failed(error) {
    trying = null;
    room.act(() => Promise.reject(error));
  }

  return {
    nodes: [box, words],
    show: whenChanged(draw),
    next({ activity: { phase } }) {
      if (phase !== "perceptron") return null;
      if (!tried) return { label: t("Learning…"), act: () => trying };
      return tried.verdict.proof && { label: t("Show the proof"), act: () => room.turnTo("proof") };
    },
  };
}
