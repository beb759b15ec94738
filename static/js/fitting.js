// Making a box hold no more than it can show.

const spills = (box) =>
  box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;

/** Nobody scrolls a projector. Tuck groups of nodes away, first to last, until a box holds the rest. */
export function tuckToFit(box, groups, isTooFull = spills) {
  for (const node of groups.flat()) node.classList.remove("tucked");
  for (const group of groups) {
    if (!isTooFull(box)) return;
    for (const node of group) node.classList.add("tucked");
  }
}
