// Check my work: the student's table for an exercise from their own course, and its marks.

import { linkTo, saveStep } from "../address.js";
import { channel } from "../api.js";
import { announce, byId, el, fill } from "../dom.js";
import { fillIn, filledIn, moveOnWithEnter, pointAt, replaceBoxes, showMarks } from "./boxes.js";
import { mountExercise, numbered, outputsOf } from "./exercise.js";
import { centreOn, stepsTable } from "./steps.js";

export const VIEWS = [{ title: "Table", show: ["work"] }];

const SPARE_STEPS = 12; // empty lines offered past the last one filled in
const TYPING_MS = 600;
// AND by hand, with the bias forgotten in step 2.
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
const showExercise = mountExercise(edited);

let work, change, timer;
let current = 0;

const request = () => ({ ...work.experiment, update: "online", arithmetic: "exact" });

function lastStep() {
  const { inputs, epochs } = work.experiment;
  const filled = Object.keys(work.answer).map((name) => Number(name.split("_")[1]));
  return Math.min(inputs.length * (Number(epochs) || 1), Math.max(0, ...filled));
}

function showSteps() {
  const { inputs, targets, weights, bias, epochs, learn_bias } = work.experiment;
  const rows = inputs.map((row, at) => ({ inputs: row, fires: targets[at] }));
  const steps = Math.min(rows.length * (Number(epochs) || 1), lastStep() + SPARE_STEPS);
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  replaceBoxes(
    byId("own-steps"),
    stepsTable({
      rows,
      steps,
      learn_bias,
      start: [...weights, bias],
      outputs: outputsOf(work.experiment),
      weight_names: [...numbered("w", work.experiment), "b"],
    }),
  );
  fillIn(form, work.answer);
  if (focused) form.elements[focused].focus();
}

function answers(count) {
  const { weights, learn_bias } = work.experiment;
  return Array.from({ length: count }, (_, at) => {
    const cell = (column) => work.answer[`${column}_${at + 1}`];
    return {
      weights: weights.map((_, place) => cell(`w${place + 1}`) ?? ""),
      bias: learn_bias ? cell("b") : null,
      sum: cell("a"),
      output: cell("y"),
    };
  });
}

function finding({ marks, first_wrong: first, other_conventions: others }) {
  if (!marks.length) return el("p", {}, "Fill in the first step, then check.");
  if (first === null)
    return el("p", { class: "good" }, el("b", {}, "Every step that you wrote is right."));
  const adopt = (changes) => {
    Object.assign(work.experiment, changes);
    edited({ rebuild: true });
  };
  const offer = (changes) =>
    Object.keys(changes).every((name) => name in work.experiment) &&
    el(
      "button",
      { type: "button", class: "tucked", onclick: () => adopt(changes) },
      "Mark it that way",
    );
  return [
    el("p", {}, el("b", {}, `It first goes wrong at step ${first + 1}.`)),
    others.map((other) =>
      el("p", { class: "caution" }, other.explanation, " ", offer(other.changes)),
    ),
  ];
}

async function mark() {
  clearTimeout(timer);
  const found = await ask("api/practice/mark", {
    experiment: request(),
    answers: answers(lastStep()),
  });
  showMarks(form, found?.marks ?? []);
  fill(byId("finding"), found && finding(found));
  if (!found) return null;
  const step = found.first_wrong === null ? found.marks.length : found.first_wrong + 1;
  byId("own-lab").href = await linkTo("logic", { experiment: request() }, step);
  byId("own-lab").textContent = step ? `Open step ${step} in the lab` : "Open it in the lab";
  return found;
}

function edited({ rebuild }) {
  change({ work });
  if (rebuild) showExercise(work.experiment);
  showSteps();
  clearTimeout(timer);
  timer = setTimeout(mark, rebuild ? 0 : TYPING_MS);
}

export function turn(by) {
  const lines = form.querySelectorAll(".step[data-marked]");
  current = Math.max(0, Math.min(lines.length - 1, current + by));
  centreOn(form, current);
  saveStep(current + 1);
  announce(`Step ${current + 1}. ${lines[current].querySelector(".mark").textContent}`);
}

export async function open(state, onChange, step) {
  change = onChange;
  work = state.work ?? structuredClone(EXAMPLE);
  showExercise(work.experiment);
  showSteps();
  const found = await mark();
  current = step ? step - 1 : (found?.first_wrong ?? 0);
  centreOn(form, current);
}

form.addEventListener("input", () => {
  ask.cancel();
  clearTimeout(timer);
  // Steps that fewer epochs have taken off the page keep what was typed in them.
  const offPage = Object.entries(work.answer).filter(([name]) => !form.elements[name]);
  work.answer = { ...Object.fromEntries(offPage), ...filledIn(form) };
  change({ work });
  showMarks(form, []);
  fill(byId("finding"));
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  showSteps();
  await mark();
  form
    .querySelector('#finding .caution, [data-result="wrong"]')
    ?.scrollIntoView({ block: "nearest" });
});

byId("clear-work").addEventListener("click", () => {
  work.answer = {};
  edited({ rebuild: true });
});

moveOnWithEnter(form);
