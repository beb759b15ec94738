// Showing only a part of a board, for the projector and the lesson.

const spills = (box) =>
  box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;

/** Nobody scrolls a projector. Tuck groups of nodes away, first to last, until a box holds the rest. */
export function tuckToFit(box, groups) {
  for (const node of groups.flat()) node.classList.remove("tucked");
  for (const group of groups) {
    if (!spills(box)) return;
    for (const node of group) node.classList.add("tucked");
  }
}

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
