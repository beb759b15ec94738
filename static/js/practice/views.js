// On a projector, practice shows a few panels at a time.

import { byId, el, fill } from "../dom.js";
import { onActions, presenting } from "../present.js";

let staged = { board: null, views: [], at: 0 };

/** `view` is { show: [one or two panel names], head?, foot? }, or null for the whole board. */
function stage(board, view) {
  const [left, right] = view?.show ?? [];
  const slots = {
    head: view?.head,
    foot: view?.foot,
    ...(right ? { left, right } : { wide: left }),
  };
  board.toggleAttribute("data-staged", Boolean(view));
  for (const panel of board.querySelectorAll("[data-panel]")) {
    const slot = Object.keys(slots).find((name) => slots[name] === panel.dataset.panel);
    if (slot) panel.dataset.slot = slot;
    else delete panel.dataset.slot;
  }
}

function showView(at) {
  const { board, views } = staged;
  if (!board) return;
  staged.at = (at + views.length) % views.length;
  stage(board, presenting() ? views[staged.at] : null);
  for (const [index, button] of [...byId("views").children].entries())
    button.setAttribute("aria-pressed", index === staged.at);
}

/** Name the views that presenter mode offers: [{ title, show, head?, foot? }]. */
export function offerViews(board, views) {
  staged = { board, views, at: 0 };
  const button = (view, index) =>
    el("button", { type: "button", onclick: () => showView(index) }, view.title);
  fill(byId("views"), views.length > 1 ? views.map(button) : []);
  showView(0);
}

onActions({ view: () => showView(staged.at + 1) });
addEventListener("restyle", () => showView(staged.at));
