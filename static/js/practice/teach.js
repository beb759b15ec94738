// For the teacher: the plan of a set, its one link, and its worksheets.

import { linkTo } from "../address.js";
import { channel } from "../api.js";
import { byId, embedded, fill, say } from "../dom.js";
import { publicAddress, unreachable } from "../share.js";
import { settingOf, showSettings } from "./settings.js";
import { answerKey, worksheet } from "./sheets.js";

export const VIEWS = [{ title: "Plan", show: ["plan"] }];

const DEFAULTS = embedded("practice-plan");
const form = byId("plan");
const roll = byId("class");
const askForSet = channel(form);
const askForSheets = channel(roll);

let state, change;

say(byId("link-note"), unreachable);

export function dropPreview() {
  askForSheets.cancel();
  byId("paper").hidden = true;
  byId("sheets").replaceChildren();
}

/** Give a link only for a plan that the server can set. */
async function offerLink() {
  const { plan } = state;
  const link =
    (await askForSet("api/practice/set", { plan })) &&
    (await linkTo("practice", { plan, named: true }));
  if (plan !== state.plan) return;
  byId("class-link").value = link ? publicAddress(link).href : "";
  byId("try-link").parentNode.hidden = !link;
  if (link) byId("try-link").href = link;
}

function showPlan() {
  const plan = { ...DEFAULTS, ...state.plan };
  showSettings(form, { ...plan, output: plan.output + 1 });
  byId("from-lab").hidden = !plan.experiment;
  byId("made-up").hidden = Boolean(plan.experiment);
}

function replan(plan) {
  change({ plan, question: 0 });
  dropPreview();
  offerLink();
}

export async function open(pageState, onChange) {
  [state, change] = [pageState, onChange];
  showPlan();
  await offerLink();
}

form.addEventListener("input", ({ target }) => {
  // People count outputs from 1, and the plan from 0.
  replan({
    ...state.plan,
    ...(target.name === "output" ? { output: Math.max(0, target.value - 1) } : settingOf(target)),
  });
});

form.addEventListener("submit", (event) => event.preventDefault());

byId("drop-experiment").addEventListener("click", () => {
  replan({ version: DEFAULTS.version });
  showPlan();
});

roll.addEventListener("input", dropPreview);

roll.addEventListener("submit", async (event) => {
  event.preventDefault();
  const key = event.submitter.value === "key";
  const names = roll.elements.students.value.trim();
  // A row pasted from a spreadsheet is one line of names. In a column, a tab is within a name.
  const students = names
    ? names.split(names.includes("\n") ? "\n" : "\t")
    : Array.from({ length: roll.elements.size.value }, (_, at) => String(at + 1));
  const found = await askForSheets("api/practice/worksheets", { plan: state.plan, students, key });
  if (!found) return;
  fill(
    byId("sheets"),
    found.sheets.map((sheet) => (key ? answerKey : worksheet)(sheet, found.seed)),
  );
  byId("print").textContent =
    `Print ${key ? "the answer key" : "worksheets"} (${found.sheets.length})`;
  byId("paper").hidden = false;
  byId("paper").scrollIntoView();
  byId("print").focus();
});

byId("print").addEventListener("click", () => print());
