// A picture that is drawn in SVG at the size of its box.

import { el, fill, svg } from "../dom.js";

/** `onResize()` asks for a new drawing. A canvas that is not on show has no `size`. */
export function mountCanvas(box, onResize) {
  const node = svg("svg", { role: "img" });
  const caption = el("p", { class: "caption" });
  let size = null;
  box.prepend(node, caption);

  function measure() {
    const [width, height] = [box.clientWidth, box.clientHeight];
    const em = parseFloat(getComputedStyle(box).fontSize);
    size = width && height ? { width, height, em } : null;
    return size;
  }

  new ResizeObserver(() => measure() && onResize()).observe(box);
  return {
    node,
    get size() {
      return size ?? measure();
    },
    /** `summary` is for those who cannot see it, and `note` for all. */
    describe(summary, note) {
      node.setAttribute("aria-label", summary);
      if (caption.textContent !== (note || "")) caption.textContent = note || "";
    },
    draw: (...children) => fill(node, children),
  };
}
