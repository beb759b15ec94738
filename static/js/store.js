// The one store. A page's state is a JSON object that is never changed in place, and a step.
//
// Edits come in through `change`. The address, Back, an opened file and the work that this tab left
// on the page come in through `open`. Either way every watcher is told, and draws the page from the
// state. What the server makes of a state is asked for by a `channel`, on which only
// the newest question counts.

import { followAddress, readAddress, writeAddress } from "./address.js";
import { notice } from "./dom.js";
import { leaveWork, workLeftHere } from "./kept-work.js";
import { LinkError } from "./link.js";
import { t } from "./wording.js";

// Typing in one field is one step for Back and Undo, until a pause this long.
const ONE_EDIT_MS = 1200;
const UNDOS = 100;

const watchers = [];
let now = { state: null, step: null };
let earlier = []; // for each edit, the { changes, step } that take it back
let lastEdit = {};
let opening = null;

/** The object with these changes. A key set to undefined is taken away. */
export const changed = (object, changes) =>
  Object.fromEntries(
    Object.entries({ ...object, ...changes }).filter(([, value]) => value !== undefined),
  );

function beginsAnEdit(gesture) {
  const field = document.activeElement?.closest(
    "input:not([type=checkbox], [type=radio], [type=file]), textarea",
  );
  const before = lastEdit;
  lastEdit = { gesture, field, time: performance.now() };
  if (gesture) return gesture !== before.gesture;
  return !field || field !== before.field || lastEdit.time - before.time > ONE_EDIT_MS;
}

function commit(place, { push = false, opened = false }) {
  now = place;
  writeAddress(now, { push });
  for (const watcher of watchers) watcher({ opened });
}

export const store = {
  get state() {
    return now.state;
  },
  /** Null stands for the end of the run. */
  get step() {
    return now.step;
  },
  get canUndo() {
    return earlier.length > 0;
  },
  /**
   * `quietly` makes no entry for Back or Undo, and all changes of one `gesture` make a single one.
   * `opened` tells the watchers to start afresh, as they do for a link.
   */
  change(changes, { step = now.step, quietly = false, gesture, opened } = {}) {
    const push = !quietly && beginsAnEdit(gesture);
    if (push) earlier = [...earlier.slice(-UNDOS), { changes: {}, step: now.step }];
    const back = (!quietly && earlier.at(-1)?.changes) || {};
    for (const key of Object.keys(changes)) if (!(key in back)) back[key] = now.state[key];
    commit({ state: changed(now.state, changes), step }, { push, opened });
  },
  /** Stepping changes nothing that a watcher must draw, so none is told. */
  setStep(step) {
    if (step !== now.step) writeAddress((now = { ...now, step }));
  },
  undo() {
    lastEdit = {};
    if (!earlier.length) return;
    const { changes, step } = earlier.pop();
    commit({ state: changed(now.state, changes), step }, { push: true, opened: true });
  },
  startOver() {
    const nothing = Object.fromEntries(Object.keys(now.state).map((key) => [key, undefined]));
    store.change({ ...nothing, ...opening.state }, { step: opening.step, opened: true });
  },
  /** `watcher({ opened })` follows each change. It throws if it cannot use an opened state. */
  watch: (watcher) => watchers.push(watcher),
};

function open(place) {
  [earlier, lastEdit] = [[], {}];
  try {
    commit(place ?? opening, { opened: true });
  } catch (error) {
    if (!place) throw error;
    open(null);
    notice(t("This link or file holds nothing that this page can open."));
  }
}

async function follow(read) {
  notice(null);
  try {
    open(await read());
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    open(null);
    notice(error.message);
  }
}

/** Start the page. `state` and `step` are what it opens on when nothing else is asked for. */
export function openStore(state, step = 0) {
  opening = { state, step };
  followAddress(() => follow(readAddress));
  addEventListener("pagehide", () => now.state && leaveWork(now));
  return follow(() => workLeftHere() ?? readAddress());
}
