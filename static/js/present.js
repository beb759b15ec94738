// Presenter mode and the keys.

import { byId } from "./dom.js";

const root = document.documentElement;
const KEYS = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  "?": "keys",
  p: "present",
  m: "mistake",
  e: "epoch",
  k: "play",
  g: "predict",
  c: "class",
};
// Outside presenter mode these scroll the page.
const PRESENTER_KEYS = {
  PageDown: "forward",
  ArrowDown: "forward",
  PageUp: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
  v: "view",
  b: "class",
  ".": "class",
  Escape: "present",
};

export const presenting = () => root.hasAttribute("data-present");

function setPresenting(on) {
  root.toggleAttribute("data-present", on);
  const url = new URL(location);
  if (on) url.searchParams.set("present", "1");
  else url.searchParams.delete("present");
  history.replaceState(history.state, "", url);
  // A frame may forbid full screen, and presenting works without it.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  dispatchEvent(new Event("restyle"));
}

const actions = {
  present: () => setPresenting(!presenting()),
  keys: () => byId("keys").showModal(),
};

/** Say what keys and [data-action] buttons do: forward, back, first, last, mistake, epoch, play, predict, view. */
export const onActions = (more) => Object.assign(actions, more);

// The second half of a double click must not undo the first, or land on what has taken its place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("[data-once]")) event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  actions[button?.dataset.action]?.(button);
});

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement && presenting()) setPresenting(false);
});

document.addEventListener("keydown", (event) => {
  if (
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  )
    return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // A field keeps its keys, but a clicker must work wherever the focus was left.
  const inField = event.target.matches("input:not([type=checkbox], [type=file]), textarea, select");
  if (inField && !["PageDown", "PageUp", "Escape"].includes(key)) return;
  const action = actions[KEYS[key] ?? (presenting() && PRESENTER_KEYS[key])];
  if (!action) return;
  event.preventDefault();
  action();
});
