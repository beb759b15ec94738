// The large picture: weights + picture = new weights, or a picture laid over the weights.

import { arrange, el } from "../dom.js";
import { rounded, t } from "../wording.js";
import {
  classOfOutput,
  inkSquare,
  inputsOf,
  productSquare,
  signedSquare,
  toneOf,
  weightSquare,
  weightsOf,
} from "./images.js";
import { mountPointing } from "./pointing.js";

const MOST_EQUATIONS = 2;
const MISJUDGED_BESIDE = 4;

const sign = (symbol) => el("span", { class: "sign" }, symbol);
const equation = (...parts) => el("div", { class: "equation" }, parts);
const largestOf = (images) => Math.max(...images.map(({ largest }) => largest));

/** The size that gets full colour. It lags behind the weights, so that they are seen to grow. */
function colourScale({ run, step, state }) {
  const now = largestOf([...state, ...(step?.before ?? [])]);
  // Among hundreds of weights a few stand far out, and would leave the others pale.
  return (run.side > 20 ? 0.6 : 0.85) * Math.sqrt(now * Math.max(now, largestOf(run.kept))) || 1;
}

/** What the moment is about: an `ink`, the `images` that judge it, and their `sums`. */
function subjectOf({ run, step, state, asking, atRest }, judged) {
  if (judged) {
    const output = Math.max(0, judged.said - classOfOutput(run, 0));
    return { ...judged, ink: inputsOf(judged.picture, run), images: state, output };
  }
  const picture = step ? step.picture : run.first_picture;
  if (atRest || !picture) return { images: state, output: 0 };
  const known = step && !asking;
  return {
    ink: inputsOf(picture, run),
    images: step?.before ?? state,
    sums: known && step.sums,
    fired: known && step.fired,
    output: known ? Math.max(0, step.fired.indexOf(1)) : 0,
  };
}

function equationsOf(moment, subject, judged, pointing) {
  const { run, step, state, moves, atRest } = moment;
  const { ink, images, sums, output } = subject;
  const [scale, several] = [colourScale(moment), state.length > 1];
  const named = (label) => el("b", { class: toneOf(label, run.classes) }, run.classes[label]);
  const nameOf = (j) => named(classOfOutput(run, j));
  const ofWeights = (j) =>
    several ? nameOf(j) : images[j].largest ? t("weights") : t("weights, all 0");

  function tile(square, caption, { kind, image = images[output], under = ink } = {}) {
    pointing.watch(square, image, under);
    return el("figure", { class: kind }, square, el("figcaption", {}, caption));
  }

  function update({ output: j, adds, times }) {
    const [before, after] = [step.before[j], step.after[j]];
    const added = ink
      ? ink.map((x) => (adds ? x : -x))
      : weightsOf(after).map((w, at) => w - weightsOf(before)[at]);
    const change = () =>
      signedSquare(added, ink ? 1.2 : scale, ink && { shown: (at) => rounded(ink[at]) });
    const updated = weightSquare(after, scale);
    updated.append(Object.assign(change().firstChild, { className: "arriving" }));
    const blanks = { times, name: ink && named(step.label) };
    const picture = times === "1" ? t("this {name}", blanks) : t("{times} × this {name}", blanks);
    return equation(
      tile(weightSquare(before, scale, ink), ofWeights(j), { image: before }),
      sign(adds ? "+" : "−"),
      tile(change(), ink ? picture : t("changes"), { kind: "added", image: before }),
      sign("="),
      tile(updated, several ? t("new {name}", { name: nameOf(j) }) : t("new weights"), {
        kind: "updated",
        image: after,
      }),
    );
  }

  function guess() {
    const open = el("span", { class: "pixels open" }, "?");
    const seen = judged ? t("what it sees") : step ? t("this picture") : t("first picture");
    const picture = tile(inkSquare(ink, { numbered: true }), seen);
    if (several && !sums) return equation(picture);
    return equation(
      tile(weightSquare(images[output], scale), ofWeights(output)),
      sign("×"),
      picture,
      sign("="),
      sums
        ? tile(productSquare(images[output], scale, ink), t("sum {sum}", { sum: sums[output] }))
        : el("figure", {}, open, el("figcaption", {}, t("sum"))),
    );
  }

  function laidOver({ picture, said, sums }, kind) {
    const [under, image] = [inputsOf(picture, run), images[output]];
    const caption = t("sum {sum}: {name}", { sum: sums[output], name: named(said) });
    const words = several ? t("says {name}", { name: named(said) }) : caption;
    return tile(weightSquare(image, scale, under), words, { kind, under });
  }

  function result() {
    const key = [1, 0].map((label) => el("span", { class: "key" }, named(label)));
    const wrong = (atRest ? run.misjudged : []).slice(0, MISJUDGED_BESIDE).map((each) => {
      const under = inputsOf(each.picture, run);
      const words = t("said {name}", { name: named(each.said) });
      return tile(inkSquare(under), words, { kind: "broken", under });
    });
    return equation(
      tile(weightSquare(state[0], scale), key),
      wrong.length > 0 && el("div", { class: "beside" }, wrong),
    );
  }

  function working() {
    if (judged?.shifted) {
      const broken = judged.shifted.said !== judged.said && "broken";
      return [equation(laidOver(judged), sign("→"), laidOver(judged.shifted, broken))];
    }
    if (moves && !judged) return step.moved.slice(0, MOST_EQUATIONS).map(update);
    return ink ? [guess()] : several ? [] : [result()];
  }

  const equations = working();
  return equations.length > 0 ? el("div", { class: "equations" }, equations) : null;
}

/** Every class's weights, with its sum. A step changes few of them, and the others stay painted. */
function classGrid(pointing) {
  const node = el("div", { class: "classes" });
  let tiles = [];

  function tile(image, scale, name) {
    const [square, sum] = [weightSquare(image, scale), el("span")];
    const figure = el(
      "figure",
      { class: "class" },
      square,
      el("figcaption", {}, el("b", {}, name), sum),
    );
    return { image, scale, name, square, sum, figure };
  }

  return function show(moment, { ink, images, sums, fired, said, shifted }) {
    const [scale, names] = [colourScale(moment), moment.run.classes];
    tiles = moment.state.map((image, j) => {
      const old = tiles[j];
      const stays = old?.image === image && old.scale === scale && old.name === names[j];
      const now = stays ? old : tile(image, scale, names[j]);
      now.sum.textContent = (shifted?.sums ?? sums)?.[j] ?? "";
      now.figure.classList.toggle("winner", fired?.[j] === 1 || j === (shifted?.said ?? said));
      pointing.watch(now.square, images[j], ink);
      return now;
    });
    const rows = Math.ceil(tiles.length / (tiles.length > 10 ? 9 : 5));
    node.classList.toggle("one-row", rows === 1);
    node.style.setProperty("--rows", rows);
    node.style.setProperty("--columns", Math.ceil(tiles.length / rows));
    arrange(
      node,
      tiles.map(({ figure }) => figure),
    );
    return node;
  };
}

export function scene(lab) {
  const node = lab.$(".scene");
  const pointing = mountPointing(lab, node);
  const everyClass = classGrid(pointing);

  return {
    frame(moment) {
      const judged = lab.trial.onStage(moment);
      const subject = subjectOf(moment, judged);
      node.classList.toggle("in-motion", moment.onwards && moment.moves);
      if (lab.stage.view === "images") {
        const classes = moment.state.length > 1 && everyClass(moment, subject);
        arrange(node, [classes, equationsOf(moment, subject, judged, pointing)].filter(Boolean));
      }
      pointing.show(subject, !judged && moment.moves && moment.step);
    },
  };
}
