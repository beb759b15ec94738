// Long questions and emails on one screen. Nobody can scroll a projector from the back.

const SMALLEST = 0.5;
const STEP = 0.05;

/** Gives `draw` with this added: the node's type shrinks until all of it shows. */
export function shrinkToFit(node, draw) {
  function fit() {
    for (let size = 1; size >= SMALLEST; size -= STEP) {
      node.style.fontSize = `${size}em`;
      if (node.scrollHeight <= node.clientHeight + 1) return;
    }
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(node);
  return (results) => {
    draw(results);
    fit();
  };
}
