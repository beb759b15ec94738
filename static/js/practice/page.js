// The practice page: which of its three parts shows, and the state that the address holds.

import { followAddress, saveState } from "../address.js";
import { byId, embedded } from "../dom.js";
import { offerViews, onActions, presenting } from "../present.js";
import * as check from "./check.js";
import * as set from "./set.js";
import * as teach from "./teach.js";

const PARTS = { set, check, teach };
const PLAN = embedded("practice-plan");

let state = null;

function change(changes, options) {
  Object.assign(state, changes);
  saveState(state, options);
}

async function show(step) {
  for (const name of Object.keys(PARTS)) {
    byId(name).hidden = name !== state.view;
    document
      .querySelector(`[data-view="${name}"]`)
      .setAttribute("aria-pressed", name === state.view);
  }
  teach.dropPreview();
  const part = PARTS[state.view];
  offerViews(byId(state.view), part.VIEWS);
  onActions({ forward: () => part.turn?.(1), back: () => part.turn?.(-1) });
  await part.open(state, change, step);
}

for (const tab of document.querySelectorAll("[data-view]")) {
  tab.addEventListener("click", () => {
    change({ view: tab.dataset.view });
    show(null);
  });
}

// A projector gets the set that the teacher has made, not the form that made it.
function leaveTeachersForm() {
  if (presenting() && state?.view === "teach") document.querySelector('[data-view="set"]').click();
}

addEventListener("restyle", leaveTeachersForm);

followAddress(async (given, step) => {
  const { fromLab, ...rest } = given ?? {};
  const adopted = fromLab && {
    view: "teach",
    plan: { version: PLAN.version, count: 1, experiment: fromLab },
  };
  state = { view: "set", plan: { version: PLAN.version }, ...rest, ...adopted };
  saveState(state, { step, quietly: true });
  await show(step);
  leaveTeachersForm();
});
