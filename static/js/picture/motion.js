// A step's change in motion. It never holds up the next step: that simply takes over.

const LONGEST_MS = 480;
const still = matchMedia("(prefers-reduced-motion: reduce)");

const eased = (share) => share * share * (3 - 2 * share);

/** How far a part of the motion has come, if it runs from `from` to `to` of the whole. */
export const phase = (share, from, to) =>
  eased(Math.max(0, Math.min(1, (share - from) / (to - from))));

export const between = (one, other, share) =>
  one.map((value, i) => value + (other[i] - value) * share);

/** Gives `play(moves)`, which calls `draw(share)` from 0 up to 1, or just with 1. */
export function createMotion(draw) {
  let request = null;
  let lastPlayed = -Infinity;
  return function play(moves) {
    cancelAnimationFrame(request);
    const began = performance.now();
    // Steps that come quickly get less time each, so that each is seen to its end.
    const duration = Math.min(LONGEST_MS, 0.7 * (began - lastPlayed));
    if (moves) lastPlayed = began;
    if (!moves || still.matches || duration < 100) return draw(1);
    (function onwards() {
      const share = Math.min(1, (performance.now() - began) / duration);
      draw(share);
      if (share < 1) request = requestAnimationFrame(onwards);
    })();
  };
}
