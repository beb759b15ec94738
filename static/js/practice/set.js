// Working through a set: one question at a time, with marks, hints and the worked solution.

import { post } from "../api.js";
import { channel } from "../channel.js";
import { announce, byId, el, fill } from "../dom.js";
import { presenting } from "../present.js";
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
  unbroken,
} from "./boxes.js";
import { listHelp, offerLab, showNewestHelp } from "./help.js";
import { KINDS } from "./kinds.js";
import { progressOf } from "./progress.js";
import { showQuestionList } from "./question-list.js";
import { centreOn } from "./steps.js";

export const VIEWS = [
  { title: t("Question"), head: "question", show: ["answer"], foot: "help" },
  { title: t("Conventions"), head: "question", show: ["rules"] },
];
export const NOT_IN_A_LINK = t(
  "The link holds these questions and the name. It does not hold your answers, which stay in this browser.",
);

const form = byId("answer");
const naming = byId("naming");
const askForSet = channel(naming);
const askForReview = channel(form, { onRefusal: (error) => pointAt(form, error) });

let set = null; // the server's questions, with the request that they answer as `asked`
let at = 0; // the question on the page
let hints = [];
let progress, boxes, noted, drawing;

const question = () => set.questions[at];
const mine = () => progress.get()[at] ?? { answer: {}, hints: 0 };
const request = (answer) => ({ ...set.asked, question: at, answer });
/** How many parts of the worked solution show. */
const revealed = () => Math.min(store.step ?? 0, question().solution.length);

function solvedFlags() {
  const saved = progress.get();
  return set.questions.map((_, index) => Boolean(saved[index]?.solved));
}

function note(changes) {
  progress.change({ [at]: { ...mine(), ...changes } });
  noted = JSON.stringify(mine());
  showProgress();
}

function showProgress() {
  const solved = solvedFlags();
  showQuestionList(solved, at, goTo);
  byId("next").classList.toggle("primary", solved[at]);
  byId("check-answer").classList.toggle("primary", !solved[at]);
}

function showHelp() {
  const known = listHelp(form, question(), hints.slice(0, mine().hints), revealed());
  boxes.follow?.(presenting() && revealed() ? known : mine().answer);
  centreOn(form, Math.max(0, revealed() - 1));
}

function outcome({ solved, marks, blank }) {
  if (solved)
    return solvedFlags().every(Boolean)
      ? t("Solved, and that is the whole set. Well done.")
      : t("Solved.");
  const wrong = marks.findIndex((mark) => mark.result === "wrong");
  if (wrong >= 0)
    return question().steps
      ? t("Step {step} is the first to go wrong.", { step: wrong + 1 })
      : t("Not yet. Try again, or take a hint.");
  return marks.length && blank
    ? t("Right so far. Fill in the rest.")
    : t("Finish your answer, then check.");
}

/** Ask for marks and hints. The marks show only once the student has asked for them. */
async function review() {
  const found = await askForReview("api/practice/review", request(mine().answer));
  if (!found) return null;
  // A new sticking point starts again from its gentlest hint.
  if (found.step !== mine().step) note({ hints: 0, step: found.step });
  hints = found.hints;
  if (mine().checked) {
    note({ solved: found.solved });
    showMarks(form, found.marks);
    byId("outcome").textContent = outcome(found);
  }
  showHelp();
  offerLab(question(), found.step);
  return found;
}

/** What typed numbers are worth, for a picture. Half-typed ones are no cause for a message. */
async function valuesOf(answer) {
  drawing?.abort();
  const { signal } = (drawing = new AbortController());
  const found = await post("api/practice/review", request(answer), { signal }).catch(() => null);
  return signal.aborted ? null : found?.values;
}

/** Put the saved answer in the boxes, with the marks and hints that it had. */
function showAnswer() {
  askForReview.cancel();
  noted = JSON.stringify(mine());
  fillIn(form, mine().answer);
  showMarks(form, []);
  byId("outcome").textContent = "";
  hints = [];
  showProgress();
  showHelp();
  if (mine().checked || mine().hints) review();
}

function followOtherTab() {
  if (!set) return;
  if (JSON.stringify(mine()) === noted) showProgress();
  else showAnswer();
}

function showQuestion() {
  const { title, task, conventions, kind, steps } = question();
  const place = { number: at + 1, total: set.questions.length };
  fill(
    byId("question-title"),
    el("span", { class: "eyebrow" }, t("Question {number} of {total}", place), " "),
    title,
  );
  byId("task").textContent = unbroken(task);
  fill(
    byId("rules"),
    conventions.map((sentence) => el("li", {}, unbroken(sentence))),
  );
  boxes = KINDS[kind](question(), form, valuesOf);
  replaceBoxes(byId("boxes"), boxes.nodes);
  byId("next").hidden = at === set.questions.length - 1;
  offerLab(question(), steps || kind === "sum" ? 1 : 0);
  showAnswer();
}

function goTo(index, parts = 0) {
  store.change({ question: index }, { step: parts || null });
  byId("question-title").focus();
}

function reveal(parts) {
  store.setStep(parts || null);
  showHelp();
  announce(question().solution[parts - 1]?.working ?? t("The solution is hidden."));
}

/** The clicker goes through a question's solution, part by part, and then to the next question. */
export function turn(by) {
  if (!set) return;
  const parts = revealed() + by;
  const next = set.questions[at + by];
  if (presenting() && parts >= 0 && parts <= question().solution.length) reveal(parts);
  else if (next) goTo(at + by, presenting() && by < 0 ? next.solution.length : 0);
}

export function leave() {
  askForSet.cancel();
  askForReview.cancel();
  drawing?.abort();
}

/** No box shows until its set has come, or an answer would be filed under another name. */
async function load(asked) {
  set = null;
  byId("set").classList.add("unset");
  const found = asked && (await askForSet("api/practice/set", asked));
  if (!found) return;
  set = { ...found, asked };
  progress = progressOf(set.id, followOtherTab);
  draw(false);
}

export function draw(afresh) {
  const { plan, student, named, question: index } = store.state;
  leave();
  if (afresh) naming.elements.student.value = student ?? "";
  // A class link gives each student a variant, which takes a name. A projector needs none.
  const nameless = named && !student?.trim() && !presenting();
  byId("name-first").hidden = !nameless;
  const asked = nameless ? null : { plan, student };
  if (JSON.stringify(asked) !== JSON.stringify(set?.asked)) return load(asked);
  byId("set").classList.remove("unset");
  at = set.questions[index] ? Number(index) : 0;
  showQuestion();
}

form.addEventListener("input", ({ target }) => {
  note({ answer: filledIn(form), checked: false, solved: false });
  // An edit puts its own mark in doubt, and the marks after it.
  const parts = [...form.querySelectorAll("[data-marked]")];
  for (const part of parts.slice(parts.indexOf(target.closest("[data-marked]"))))
    part.dataset.result = "";
  byId("outcome").textContent = "";
  askForReview.cancel();
  boxes.follow?.(mine().answer);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  note({ checked: true });
  const found = await review();
  if (!found) return focusRefused(form);
  const wrong = found.marks.find((mark) => mark.result === "wrong");
  centreOn(form, found.step - 1);
  if (wrong) {
    announce(wrong.explanation);
    form.querySelector('[data-result="wrong"]').scrollIntoView({ block: "nearest" });
  } else if (found.blank) {
    form.querySelector(`[name="${found.blank}"]`).focus();
  }
});

byId("hint").addEventListener("click", async () => {
  if (!(await review())) return focusRefused(form);
  note({ hints: Math.min(mine().hints + 1, hints.length) });
  showHelp();
  showNewestHelp();
  announce(hints[mine().hints - 1]);
});

byId("solve").addEventListener("click", () => {
  reveal((revealed() + 1) % (question().solution.length + 1));
  showNewestHelp();
  if (question().steps) offerLab(question(), Math.max(1, revealed()));
});

byId("clear").addEventListener("click", () => {
  note({ answer: {}, hints: 0, checked: false, solved: false });
  goTo(at);
});

byId("next").addEventListener("click", () => goTo(at + 1));

naming.addEventListener("submit", (event) => event.preventDefault());
naming.addEventListener("change", () => {
  store.change({ student: naming.elements.student.value, question: 0 }, { step: null });
});

moveOnWithEnter(form);
