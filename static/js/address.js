// The page's address, which holds its whole state so that copying, reloading and Back all work.

import { ROOT, hiddenParts } from "./dom.js";
import { LinkError, fragment, pack, readFragment } from "./link.js";
import { t } from "./wording.js";

// Browsers ration writes to the history, and one can take a frame's time. So they wait for a pause.
const PAUSE_MS = 350;
// Stands in the address for a state too large for it, which the history entry holds instead.
const TOO_LARGE = "#too-large-for-a-link";

export const PAGE = location.pathname.slice(ROOT.length);

const packs = new WeakMap();
let writing = Promise.resolve();
let waiting = null;
let timer = null;

function packed(state) {
  if (!packs.has(state)) packs.set(state, pack(state));
  return packs.get(state);
}

/** The part of a link after the page, or null if the state is too large for one. */
export async function hashOf(state, step) {
  const text = await packed(state);
  return text && fragment(text, step);
}

function write(how, place, before = "") {
  writing = writing.then(async () => {
    const hash = await hashOf(place.state, place.step);
    try {
      history[how](hash ? null : place, "", before + (hash ?? TOO_LARGE));
    } catch {
      if (!waiting) writeAddress(place); // over the ration, so later
    }
  });
  return writing;
}

function writeWhatWaits() {
  clearTimeout(timer);
  if (waiting) write("replaceState", waiting);
  waiting = null;
}

/** Put { state, step } in the address: as a new entry for Back, or in place of the present one. */
export function writeAddress(place, { push = false } = {}) {
  clearTimeout(timer);
  if (push) {
    writeWhatWaits();
    write("pushState", place);
  } else {
    waiting = place;
    timer = setTimeout(writeWhatWaits, PAUSE_MS);
  }
}

/** The address's { state, step }, null if it has none, or a LinkError. */
export async function readAddress() {
  waiting = null;
  if (location.hash === TOO_LARGE && !history.state) {
    throw new LinkError(
      t("This experiment was too large for a link. Ask for its file, and open that under Share."),
    );
  }
  return history.state ?? (location.hash ? readFragment(location.hash) : null);
}

/** A page's path. What a course page has hidden stays hidden there. */
export const pathOf = (page) =>
  ROOT + page + (hiddenParts.length ? `?${new URLSearchParams({ hide: hiddenParts })}` : "");

/** An address that opens `page` in a state, or null if the state is too large for one. */
export async function linkTo(page, state, step = null) {
  const hash = await hashOf(state, step);
  return hash && pathOf(page) + hash;
}

/** Go to a page in a state of any size. */
export async function goTo(page, state, step = null) {
  writeWhatWaits();
  await write("pushState", { state, step }, pathOf(page));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Call back when the address moves within this page. An entry of another page loads that page. */
export function followAddress(onMove) {
  addEventListener("popstate", () =>
    location.pathname === ROOT + PAGE ? onMove() : location.reload(),
  );
}
