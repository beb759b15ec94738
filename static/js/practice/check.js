// Check my work: an exercise from the student's own course, and their table.

import { linkTo, saveStep } from "../address.js";
import { channel } from "../api.js";
import { announce, el, fill } from "../dom.js";
import { fillIn, filledIn, moveOnWithEnter, pointAt, replaceBoxes, showMarks } from "./boxes.js";
import { settingOf, showSettings } from "./settings.js";
import { centreOn, stepsTable } from "./steps.js";

export const VIEWS = [{ title: "Table", show: ["work"] }];

const MOST_INPUTS = 6;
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

const byId = (id) => document.getElementById(id);
const setUp = byId("exercise");
const form = byId("work");
const ask = channel(byId("check"), { onRefusal: (error) => pointAt(form, error) });

let work, change, timer;
let current = 0;

const numbered = (letter) => work.experiment.weights.map((_, place) => letter + "₁₂₃₄₅₆"[place]);
const outputs = () => (work.experiment.coding === "0/1" ? ["0", "1"] : ["−1", "+1"]);
const request = () => ({ ...work.experiment, update: "online", arithmetic: "exact" });

function lastStep() {
  const { inputs, epochs } = work.experiment;
  const filled = Object.keys(work.answer).map((name) => Number(name.split("_")[1]));
  return Math.min(inputs.length * (Number(epochs) || 1), Math.max(0, ...filled));
}

function showRows() {
  const { experiment } = work;
  const cell = (holder, key, label) =>
    el(
      "td",
      {},
      el("input", {
        value: holder[key],
        "aria-label": label,
        autocomplete: "off",
        oninput: ({ target }) => (holder[key] = target.value),
      }),
    );
  const targetCell = (row) => {
    const options = outputs().map((text, fires) =>
      el("option", { value: fires, selected: experiment.targets[row] === fires }, text),
    );
    return el(
      "td",
      {},
      el(
        "select",
        {
          "aria-label": `target, row ${row + 1}`,
          oninput: ({ target }) => (experiment.targets[row] = Number(target.value)),
        },
        options,
      ),
    );
  };
  const heads = (...titles) =>
    el(
      "tr",
      {},
      el("td"),
      titles.map((title) => el("th", { scope: "col" }, title)),
    );
  const line = (title, ...cells) => el("tr", {}, el("th", { scope: "row" }, title), cells);
  const rows = experiment.inputs.map((inputs, row) =>
    line(
      `Row ${row + 1}`,
      numbered("x").map((name, place) => cell(inputs, place, `${name}, row ${row + 1}`)),
      targetCell(row),
    ),
  );
  const start = line(
    "Start",
    numbered("w").map((name, place) => cell(experiment.weights, place, `${name} at the start`)),
    cell(experiment, "bias", "b at the start"),
  );
  fill(
    byId("own-rows"),
    el("table", {}, heads(...numbered("x"), "target"), rows),
    el("table", {}, heads(...numbered("w"), "b"), start),
  );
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
      outputs: outputs(),
      weight_names: [...numbered("w"), "b"],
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
      el("p", { class: "other" }, other.explanation, " ", offer(other.changes)),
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
  if (rebuild) showSetUp();
  showSteps();
  clearTimeout(timer);
  timer = setTimeout(mark, rebuild ? 0 : TYPING_MS);
}

function showSetUp() {
  showSettings(setUp, work.experiment);
  showRows();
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
  showSetUp();
  showSteps();
  const found = await mark();
  current = step ? step - 1 : (found?.first_wrong ?? 0);
  centreOn(form, current);
}

const RESHAPE = {
  "add-row": ({ inputs, targets, weights }) => [
    inputs.push(weights.map(() => "0")),
    targets.push(0),
  ],
  "drop-row": ({ inputs, targets }) => inputs.length > 1 && [inputs.pop(), targets.pop()],
  "add-input": ({ inputs, weights }) =>
    weights.length < MOST_INPUTS && [...inputs, weights].forEach((row) => row.push("0")),
  "drop-input": ({ inputs, weights }) =>
    weights.length > 1 && [...inputs, weights].forEach((row) => row.pop()),
};

setUp.addEventListener("click", ({ target }) => {
  if (!target.dataset.change) return;
  RESHAPE[target.dataset.change](work.experiment);
  edited({ rebuild: true });
});

setUp.addEventListener("input", ({ target }) => {
  const book = target.id === "book" && target.value && JSON.parse(target.value);
  Object.assign(work.experiment, book, target.name && settingOf(target));
  if (target.name) byId("book").value = "";
  edited({ rebuild: Boolean(book) || target.name === "coding" });
});

setUp.addEventListener("submit", (event) => event.preventDefault());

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
    .querySelector('#finding .other, [data-result="wrong"]')
    ?.scrollIntoView({ block: "nearest" });
});

byId("clear-work").addEventListener("click", () => {
  work.answer = {};
  edited({ rebuild: true });
});

moveOnWithEnter(form);
