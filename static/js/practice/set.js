// Working through a set: one question at a time, with marks, hints and the worked solution.

import { saveStep } from "../address.js";
import { channel, post } from "../api.js";
import { announce, byId, el, fill } from "../dom.js";
import { presenting } from "../present.js";
import {
  fillIn,
  filledIn,
  moveOnWithEnter,
  pointAt,
  replaceBoxes,
  showMarks,
  unbroken,
} from "./boxes.js";
import { listHelp, offerLab, showNewestHelp } from "./help.js";
import { KINDS } from "./kinds.js";
import { recall, remember } from "./progress.js";
import { showQuestionList } from "./question-list.js";
import { centreOn } from "./steps.js";

export const VIEWS = [
  { title: "Question", head: "question", show: ["answer"], foot: "help" },
  { title: "Conventions", head: "question", show: ["rules"] },
];

const form = byId("answer");
const naming = byId("naming");
const askForSet = channel(naming);
const askForReview = channel(form, { onRefusal: (error) => pointAt(form, error) });

let state, change, set, progress, boxes;
let hints = [];
let revealed = 0; // how many parts of the worked solution show

const at = () => (set.questions[state.question] ? Number(state.question) : 0);
const question = () => set.questions[at()];
const mine = () => progress[at()] ?? { answer: {}, hints: 0 };
const request = (answer) => ({ plan: state.plan, student: state.student, question: at(), answer });

function note(changes) {
  progress[at()] = { ...mine(), ...changes };
  remember(set.id, progress);
  showProgress();
}

function showProgress() {
  const solved = set.questions.map((_, index) => Boolean(progress[index]?.solved));
  showQuestionList(solved, at(), goTo);
  byId("next").classList.toggle("primary", solved[at()]);
  byId("check-answer").classList.toggle("primary", !solved[at()]);
}

function showHelp() {
  const known = listHelp(form, question(), hints.slice(0, mine().hints), revealed);
  boxes.follow?.(presenting() && revealed ? known : mine().answer);
  centreOn(form, Math.max(0, revealed - 1));
}

function outcome({ solved, marks, blank }) {
  if (solved)
    return set.questions.every((_, index) => progress[index]?.solved)
      ? "Solved, and that is the whole set. Well done."
      : "Solved.";
  const wrong = marks.findIndex((mark) => mark.result === "wrong");
  if (wrong >= 0)
    return question().steps
      ? `Step ${wrong + 1} is the first to go wrong.`
      : "Not yet. Try again, or take a hint.";
  return marks.length && blank
    ? "Right so far. Fill in the rest."
    : "Finish your answer, then check.";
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
  const asked = (valuesOf.latest = post("api/practice/review", request(answer)).catch(() => null));
  const found = await asked;
  return asked === valuesOf.latest ? found?.values : null;
}

function showQuestion() {
  const { title, task, conventions, kind, steps } = question();
  askForReview.cancel();
  fill(
    byId("question-title"),
    el("span", { class: "eyebrow" }, `Question ${at() + 1} of ${set.questions.length} `),
    title,
  );
  byId("task").textContent = unbroken(task);
  fill(
    byId("rules"),
    conventions.map((sentence) => el("li", {}, unbroken(sentence))),
  );
  boxes = KINDS[kind](question(), form, valuesOf);
  replaceBoxes(byId("boxes"), boxes.nodes);
  fillIn(form, mine().answer);
  byId("outcome").textContent = "";
  byId("next").hidden = at() === set.questions.length - 1;
  hints = [];
  showProgress();
  showHelp();
  offerLab(question(), steps || kind === "sum" ? 1 : 0);
  if (mine().checked || mine().hints) review();
}

function goTo(index, parts = 0) {
  revealed = parts;
  change({ question: index }, { step: parts || null });
  showQuestion();
  byId("question-title").focus();
}

function reveal(parts) {
  revealed = parts;
  saveStep(parts || null);
  showHelp();
  announce(question().solution[parts - 1]?.working ?? "The solution is hidden.");
}

/** The clicker goes through a question's solution, part by part, and then to the next question. */
export function turn(by) {
  if (!set) return;
  const parts = revealed + by;
  const next = set.questions[at() + by];
  if (presenting() && parts >= 0 && parts <= question().solution.length) reveal(parts);
  else if (next) goTo(at() + by, presenting() && by < 0 ? next.solution.length : 0);
}

export async function open(pageState, onChange, step) {
  [state, change] = [pageState, onChange];
  naming.elements.student.value = state.student ?? "";
  // A class link gives each student a variant, which takes a name. A projector needs none.
  const nameless = state.named && !state.student?.trim() && !presenting();
  byId("name-first").hidden = !nameless;
  const answer =
    !nameless &&
    (await askForSet("api/practice/set", { plan: state.plan, student: state.student }));
  byId("set").classList.toggle("unset", !answer);
  set = answer;
  if (!set) return;
  progress = recall(set.id);
  revealed = Math.min(step ?? 0, question().solution.length);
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
  if (!found) return;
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
  if (!(await review())) return;
  note({ hints: Math.min(mine().hints + 1, hints.length) });
  showHelp();
  showNewestHelp();
  announce(hints[mine().hints - 1]);
});

byId("solve").addEventListener("click", () => {
  reveal((revealed + 1) % (question().solution.length + 1));
  showNewestHelp();
  if (question().steps) offerLab(question(), Math.max(1, revealed));
});

byId("clear").addEventListener("click", () => {
  note({ answer: {}, hints: 0, checked: false, solved: false });
  goTo(at());
});

byId("next").addEventListener("click", () => goTo(at() + 1));

naming.addEventListener("submit", (event) => event.preventDefault());
naming.addEventListener("change", () => {
  change({ student: naming.elements.student.value, question: 0 });
  open(state, change, null);
});

moveOnWithEnter(form);
