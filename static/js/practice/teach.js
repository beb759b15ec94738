// For the teacher: the plan of a set, its one link, and its worksheets.

import { PAGE, hashOf, pathOf } from "../address.js";
import { channel } from "../channel.js";
import { ROOT, byId, embedded, fill, say } from "../dom.js";
import { publicAddress, unreachable } from "../share.js";
import { recall, remember } from "../storage.js";
import { store } from "../store.js";
import { t } from "../wording.js";
import { settingOf, showSettings } from "./settings.js";
import { answerKey, worksheet } from "./sheets.js";

export const VIEWS = [{ title: t("Plan"), show: ["plan"] }];
export const NOT_IN_A_LINK = t(
  "The link opens this form with your plan. It holds neither the names that you typed nor any answers. For students, use the class link.",
);

const DEFAULTS = embedded("practice-plan");
const form = byId("plan");
const roll = byId("class");
const askForSet = channel(form);
const askForSheets = channel(roll);

function dropPreview() {
  askForSheets.cancel();
  byId("paper").hidden = true;
  byId("sheets").replaceChildren();
}

/** Give a link only for a plan that the server can set. */
async function offerLink(plan) {
  byId("class-link").value = "";
  byId("try-link").removeAttribute("href");
  const settable = await askForSet("api/practice/set", { plan });
  const hash = settable && (await hashOf({ plan, named: true }));
  if (!hash || plan !== store.state.plan) return;
  // What a course page hides from the teacher's frame is not hidden from the class.
  byId("class-link").value = publicAddress(ROOT + PAGE + hash).href;
  byId("try-link").href = pathOf(PAGE) + hash;
}

export function leave() {
  askForSet.cancel();
  dropPreview();
}

export function draw(afresh) {
  const plan = { ...DEFAULTS, ...store.state.plan };
  if (afresh) showSettings(form, { ...plan, output: plan.output + 1 });
  byId("from-lab").hidden = !plan.experiment;
  byId("made-up").hidden = Boolean(plan.experiment);
  dropPreview();
  offerLink(store.state.plan);
}

const replan = (plan, options) => store.change({ plan, question: 0 }, options);

say(byId("link-note"), unreachable);

// The names are kept beside the store, since all that is in it goes into every link and QR code.
for (const field of [roll.elements.students, roll.elements.size]) {
  const key = `practice:class-${field.name}`;
  field.value = recall("sessionStorage", key) ?? field.value;
  field.addEventListener("input", () => remember("sessionStorage", key, field.value));
}

form.addEventListener("input", ({ target }) => {
  // People count outputs from 1, and the plan from 0.
  replan({
    ...store.state.plan,
    ...(target.name === "output" ? { output: Math.max(0, target.value - 1) } : settingOf(target)),
  });
});

form.addEventListener("submit", (event) => event.preventDefault());

byId("drop-experiment").addEventListener("click", () =>
  replan({ version: DEFAULTS.version }, { opened: true }),
);

roll.addEventListener("input", dropPreview);

roll.addEventListener("submit", async (event) => {
  event.preventDefault();
  const key = event.submitter.value === "key";
  const names = roll.elements.students.value.trim();
  // A row pasted from a spreadsheet is one line of names. In a column, a tab is within a name.
  const students = names
    ? names.split(names.includes("\n") ? "\n" : "\t")
    : Array.from({ length: roll.elements.size.value }, (_, at) => String(at + 1));
  const found = await askForSheets("api/practice/worksheets", {
    plan: store.state.plan,
    students,
    key,
  });
  if (!found) return;
  fill(
    byId("sheets"),
    found.sheets.map((sheet) => (key ? answerKey : worksheet)(sheet, found.seed)),
  );
  const count = found.sheets.length;
  byId("print").textContent = key
    ? t("Print the answer key ({count})", { count })
    : t("Print worksheets ({count})", { count });
  byId("paper").hidden = false;
  byId("paper").scrollIntoView();
  byId("print").focus();
});

byId("print").addEventListener("click", () => print());
