// A run's steps, held a few windows at a time and fetched before they are needed.

const WINDOWS_KEPT = 9;

/** `run.steps` is one window, and `fetchWindow(number)` resolves to the one that holds a step. */
export function createTimeline(run, fetchWindow) {
  const windows = new Map();
  const pending = new Map();
  const indexOf = (number) => Math.floor((number - 1) / run.window_size);

  function keep(steps) {
    const index = indexOf(steps[0].step);
    windows.set(index, steps);
    const [furthest] = [...windows.keys()].sort(
      (a, b) => Math.abs(b - index) - Math.abs(a - index),
    );
    if (windows.size > WINDOWS_KEPT) windows.delete(furthest);
  }

  /** Resolves once the step is held. */
  async function fetchStep(number) {
    const index = indexOf(number);
    if (number < 1 || number > run.step_count || windows.has(index)) return;
    if (!pending.has(index)) {
      const arrival = fetchWindow(number).then(keep);
      pending.set(
        index,
        arrival.finally(() => pending.delete(index)),
      );
    }
    await pending.get(index);
  }

  keep(run.steps);
  let fetchedAround = null;
  return {
    fetchStep,
    get: (number) => windows.get(indexOf(number))?.[(number - 1) % run.window_size],
    async fetchAround(number) {
      if (fetchedAround === indexOf(number)) return;
      const mine = (fetchedAround = indexOf(number));
      const size = run.window_size;
      // One at a time, so that a run which the server no longer keeps is trained only once.
      // A failure here is met again, and reported, by the step that needs the window.
      for (const near of [number, number + size, number - size, number + 2 * size])
        if (mine === fetchedAround) await fetchStep(near).catch(() => {});
    },
  };
}
