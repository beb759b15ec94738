// Check my work: the student's table for an exercise from their own course, and its marks.

import { linkTo } from "../address.js";
import { channel } from "../channel.js";
import { announce, byId, el, fill } from "../dom.js";
import { store } from "../store.js";
import { t } from "../wording.js";
import {
  fillIn,
  filledIn,
  focusRefused,
  moveOnWithEnter,
  pointAt,
  replaceBoxes,
  showMarks,
  suggest,
} from "./boxes.js";
import { mountExercise, numbered, outputsOf } from "./exercise.js";
import { centreOn, stepsTable } from "./steps.js";

export const VIEWS = [{ title: t("Table"), show: ["work"] }];
export const NOT_IN_A_LINK = t(
  "The link holds this exercise and your table. Your answers under Exercises stay in this browser.",
);

const SPARE_STEPS = 12; // empty lines offered past the last one filled in
const TYPING_MS = 600;
// AND by hand, with the bias forgotten in step 2. It shows until the student has work of their own,
// and only as faint suggestions, so that none of its answers can end up among theirs.
const EXAMPLE = {
  experiment: {
    inputs: [
      ["1", "1"],
      ["1", "0"],
      ["0", "1"],
      ["0", "0"],
    ],
    targets: [1, 0, 0, 0],
    weights: ["0", "0"],
    bias: "0",
    rate: "0.5",
    epochs: 1,
    rule: "perceptron",
    coding: "0/1",
    tie: "off",
    learn_bias: true,
  },
  answer: {
    w1_1: "0.5",
    w2_1: "0.5",
    b_1: "0.5",
    w1_2: "0",
    w2_2: "0.5",
    b_2: "0.5",
    w1_3: "0",
    w2_3: "0",
    b_3: "0",
    w1_4: "0",
    w2_4: "0",
    b_4: "0",
  },
};

const form = byId("work");
const ask = channel(byId("check"), { onRefusal: (error) => pointAt(form, error) });
const showExercise = mountExercise(editExercise);

let drawn = null; // the work that is on the page
let current = 0; // the step being talked about
let timer;

const work = () => store.state.work ?? EXAMPLE;
const request = () => ({ ...work().experiment, update: "online", arithmetic: "exact" });
const length = ({ inputs, epochs }) => inputs.length * (Number(epochs) || 1);

function edit(changes, options) {
  const own = store.state.work ?? { ...EXAMPLE, answer: {} };
  store.change({ work: { ...own, ...changes } }, options);
}

function editExercise(changes) {
  edit({ experiment: { ...work().experiment, ...changes } });
}

function lastStep() {
  const filled = Object.keys(work().answer).map((name) => Number(name.split("_")[1]));
  return Math.min(length(work().experiment), Math.max(0, ...filled));
}

function showSteps() {
  const { experiment } = work();
  const { inputs, targets, weights, bias, learn_bias } = experiment;
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  replaceBoxes(
    byId("own-steps"),
    stepsTable({
      rows: inputs.map((row, at) => ({ inputs: row, fires: targets[at] })),
      steps: Math.min(length(experiment), lastStep() + SPARE_STEPS),
      learn_bias,
      start: [...weights, bias],
      outputs: outputsOf(experiment),
      weight_names: [...numbered("w", experiment), "b"],
    }),
  );
  fillIn(form, store.state.work?.answer ?? {});
  if (focused) form.elements[focused]?.focus();
}

function answers() {
  const { experiment, answer } = work();
  return Array.from({ length: lastStep() }, (_, at) => {
    const cell = (column) => answer[`${column}_${at + 1}`] ?? "";
    return {
      weights: experiment.weights.map((_, place) => cell(`w${place + 1}`)),
      bias: experiment.learn_bias ? cell("b") : null,
      sum: cell("a"),
      output: cell("y"),
    };
  });
}

function finding({ marks, first_wrong: first, other_conventions: others }) {
  if (!marks.length) return el("p", {}, t("Fill in the first step, then check."));
  if (first === null) {
    return marks.some((mark) => mark.result === "blank")
      ? el("p", {}, el("b", {}, t("Right so far. Fill in the rest.")))
      : el("p", { class: "good" }, el("b", {}, t("Every step that you wrote is right.")));
  }
  const offer = (changes) =>
    Object.keys(changes).every((name) => name in work().experiment) &&
    el(
      "button",
      { type: "button", class: "tucked", onclick: () => editExercise(changes) },
      t("Mark it that way"),
    );
  return [
    el("p", {}, el("b", {}, t("It first goes wrong at step {step}.", { step: first + 1 }))),
    others.map((other) =>
      el("p", { class: "caution" }, other.explanation, " ", offer(other.changes)),
    ),
  ];
}

async function mark() {
  clearTimeout(timer);
  const experiment = request();
  const found = await ask("api/practice/mark", { experiment, answers: answers() });
  if (!found) return;
  showMarks(form, found.marks);
  fill(byId("finding"), finding(found));
  current = store.step ? store.step - 1 : (found.first_wrong ?? 0);
  centreOn(form, current);
  const step = found.first_wrong === null ? found.marks.length : found.first_wrong + 1;
  byId("own-lab").href = await linkTo("logic", { experiment }, step);
  byId("own-lab").textContent = step
    ? t("Open step {step} in the lab", { step })
    : t("Open it in the lab");
}

export function turn(by) {
  const lines = form.querySelectorAll(".step[data-marked]");
  current = Math.max(0, Math.min(lines.length - 1, current + by));
  centreOn(form, current);
  store.setStep(current + 1);
  const mark = lines[current].querySelector(".mark").textContent;
  announce(t("Step {step}. {mark}", { step: current + 1, mark }));
}

export function leave() {
  ask.cancel();
  clearTimeout(timer);
}

export function draw(afresh) {
  if (!afresh && work() === drawn) return;
  const newExercise = afresh || work().experiment !== drawn.experiment;
  drawn = work();
  leave();
  if (newExercise) {
    showExercise(drawn.experiment, afresh);
    showSteps();
    timer = setTimeout(mark, afresh ? 0 : TYPING_MS);
  }
  showMarks(form, []);
  fill(byId("finding"));
  suggest(form, drawn === EXAMPLE ? EXAMPLE.answer : {});
  for (const node of form.querySelectorAll("[data-whose]"))
    node.hidden = node.dataset.whose !== (drawn === EXAMPLE ? "example" : "own");
}

form.addEventListener("input", () => {
  // Steps that fewer epochs have taken off the page keep what was typed in them.
  const offPage = Object.entries(work().answer).filter(([name]) => !form.elements[name]);
  edit({ answer: { ...Object.fromEntries(offPage), ...filledIn(form) } });
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (store.state.work) showSteps();
  await mark();
  focusRefused(form);
  form
    .querySelector('#finding .caution, [data-result="wrong"]')
    ?.scrollIntoView({ block: "nearest" });
});

byId("clear-work").addEventListener("click", () => edit({ answer: {} }, { opened: true }));

moveOnWithEnter(form);
