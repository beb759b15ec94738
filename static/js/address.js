// Keeps the page's whole state in its address, so that copying, reloading and Back all work.

import { ROOT, notice } from "./dom.js";
import { LinkError, fragment, pack, readFragment } from "./link.js";

// Typing or dragging in one field is one step for the Back button, until a pause this long.
const ONE_EDIT_MS = 1200;
const ONE_GESTURE_MS = 120;
// Browsers ration writes to the history, and a slider moves faster than the ration.
const WRITE_MS = 350;
// Stands in the address for a state too large for it, which the history entry holds instead.
const TOO_LARGE = "#too-large-for-a-link";

export const PAGE = location.pathname.slice(ROOT.length);

let load = null;
let now = { state: null, step: null, packed: null };
let lastEdit = null;
let lastWrite = -Infinity;
let timer = null;

async function write(push) {
  const mine = now;
  const packed = await mine.packed;
  if (mine.packed !== now.packed && !push) return;
  lastWrite = performance.now();
  const entry = packed ? null : { state: mine.state, step: now.step };
  history[push ? "pushState" : "replaceState"](
    entry,
    "",
    packed ? fragment(packed, now.step) : TOO_LARGE,
  );
}

function writeSoon() {
  clearTimeout(timer);
  timer = setTimeout(write, Math.max(0, lastWrite + WRITE_MS - performance.now()), false);
}

/** Record a new state: any JSON object. `quietly` makes no new entry for Back. */
export function saveState(state, { step = null, quietly = false } = {}) {
  const field = document.activeElement.closest(
    "input:not([type=checkbox], [type=radio], [type=file]), textarea",
  );
  const since = performance.now() - (lastEdit?.time ?? -Infinity);
  const goesOn =
    since < ONE_GESTURE_MS || (field && field === lastEdit?.field && since < ONE_EDIT_MS);
  const push = !quietly && now.state !== null && !goesOn;
  if (!quietly) lastEdit = { field, time: performance.now() };
  now = { state: structuredClone(state), step, packed: pack(state) };
  clearTimeout(timer);
  if (push) write(true);
  else writeSoon();
}

export function saveStep(step) {
  if (now.state === null || step === now.step) return;
  now = { ...now, step };
  // A write can take a frame's time, so it waits until the stepping pauses.
  clearTimeout(timer);
  timer = setTimeout(write, WRITE_MS, false);
}

/** Load a state that came from outside. If the page cannot use it, fall back on its example. */
async function openState(state, step) {
  clearTimeout(timer);
  now = { state, step, packed: state && pack(state) };
  lastEdit = null;
  try {
    await load(structuredClone(state), step);
  } catch (error) {
    if (state === null) throw error;
    await openState(null, null);
    notice("This link or file holds nothing that this page can open.");
  }
}

async function follow() {
  notice(null);
  try {
    if (location.hash === TOO_LARGE && !history.state) {
      throw new LinkError(
        "This experiment was too large for a link. Ask for its file, and open that under Share.",
      );
    }
    const { state = null, step = null } =
      history.state ?? (location.hash ? await readFragment(location.hash) : {});
    await openState(state, step);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    await openState(null, null);
    notice(error.message);
  }
}

/** Call `onState(state, step)` now, and on Back, Forward or an opened file. Null means the default. */
export function followAddress(onState) {
  load = onState;
  addEventListener("popstate", follow);
  return follow();
}

/** The state, step and fragment of this moment. The fragment is null if the state is too large. */
export async function current() {
  const { state, step } = now;
  const packed = await now.packed;
  return { state, step, hash: state === null ? "" : packed && fragment(packed, step) };
}

/** An address that opens `page` in a state, or null if the state is too large for one. */
export async function linkTo(page, state, step = null) {
  const packed = await pack(state);
  return packed && ROOT + page + fragment(packed, step);
}

/** Go to a page in a state of any size. */
export async function goTo(page, state, step = null) {
  const link = await linkTo(page, state, step);
  history.pushState(link ? null : { state, step }, "", link ?? ROOT + page + TOO_LARGE);
  if (page === PAGE) await follow();
  else location.reload();
}
