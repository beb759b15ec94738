// Showing only a few of a board's panels, for the projector and the lesson.

/** `view` is { show: [one or two panel names], head?, foot? }, or null for the whole board. */
export function stage(board, view) {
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
