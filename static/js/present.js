// Presenter mode and the keys.

import { byId, el, fill } from "./dom.js";
import { stage } from "./stage.js";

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
  Escape: "present",
};

let staged = { board: null, views: [], at: 0 };

export const presenting = () => root.hasAttribute("data-present");

function showView(at) {
  const { board, views } = staged;
  if (!board) return;
  staged.at = (at + views.length) % views.length;
  stage(board, presenting() ? views[staged.at] : null);
  for (const [index, button] of [...byId("views").children].entries()) {
    button.setAttribute("aria-pressed", index === staged.at);
  }
}

/** Name the views that presenter mode offers: [{ title, show, head?, foot? }], as in stage.js. */
export function offerViews(board, views, at = 0) {
  staged = { board, views, at };
  const button = (view, index) =>
    el("button", { type: "button", onclick: () => showView(index) }, view.title);
  fill(byId("views"), views.length > 1 ? views.map(button) : []);
  showView(at);
}

function setPresenting(on) {
  root.toggleAttribute("data-present", on);
  const url = new URL(location);
  if (on) url.searchParams.set("present", "1");
  else url.searchParams.delete("present");
  history.replaceState(history.state, "", url);
  // A frame may forbid full screen, and presenting works without it.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  showView(staged.at);
  dispatchEvent(new Event("restyle"));
}

const actions = {
  present: () => setPresenting(!presenting()),
  keys: () => byId("keys").showModal(),
  view: () => showView(staged.at + 1),
  // A page with nothing to step through turns its views with the clicker.
  forward: () => showView(staged.at + 1),
  back: () => showView(staged.at - 1),
};

/** Say what keys and [data-action] buttons do: forward, back, first, last, mistake, epoch, play, predict. */
export const onActions = (more) => Object.assign(actions, more);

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
