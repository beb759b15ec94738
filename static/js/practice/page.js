// The practice page: which of its three parts shows.
//
// A part gives `draw(afresh)`, which follows each change of the store, and `leave()`. `afresh` says
// that the change did not come from the part's own fields, which must then be filled in again.

import { byId, embedded, notice } from "../dom.js";
import { onActions, presenting } from "../present.js";
import { whatLinksLeaveOut } from "../share.js";
import { openStore, store } from "../store.js";
import * as check from "./check.js";
import * as set from "./set.js";
import * as teach from "./teach.js";
import { offerViews } from "./views.js";

const PARTS = { set, check, teach };
const { version } = embedded("practice-plan");
const OPENING = { view: "set", plan: { version } };

const tabs = document.querySelectorAll(".tabs [data-view]");
let part = null;

/** A link may leave out the view or the plan, and the lab sends only its experiment. */
function completed({ fromLab, ...state }) {
  const adopted = fromLab && { view: "teach", plan: { version, count: 1, experiment: fromLab } };
  return { ...OPENING, ...state, ...adopted, fromLab: undefined };
}

function showPart(view) {
  part?.leave();
  part = PARTS[view];
  for (const tab of tabs) {
    byId(tab.dataset.view).hidden = tab.dataset.view !== view;
    tab.setAttribute("aria-pressed", tab.dataset.view === view);
  }
  offerViews(byId(view), part.VIEWS);
}

function draw({ opened }) {
  const { fromLab, view, plan } = store.state;
  if (fromLab || view === undefined || plan === undefined)
    return store.change(completed(store.state), { quietly: true, opened: true });
  // A projector gets the set that the teacher has made, not the form that made it.
  if (presenting() && view === "teach") return store.change({ view: "set" }, { quietly: true });
  const afresh = opened || PARTS[view] !== part;
  if (afresh) showPart(view);
  part.draw(afresh);
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    notice(null);
    store.change({ view: tab.dataset.view }, { step: null });
  });
}

addEventListener("restyle", () => part && draw({ opened: false }));
onActions({ forward: () => part?.turn?.(1), back: () => part?.turn?.(-1) });
whatLinksLeaveOut(() => part?.NOT_IN_A_LINK);
store.watch(draw);
openStore(OPENING, null);
