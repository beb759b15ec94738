// How Learn goes through a run: it lingers on mistakes, and hurries over right answers.

const FIRST_MISTAKE_MS = 1500;
const QUICKENING = 0.86; // each mistake gets this share of the time of the one before
const RIGHT_ANSWER_MS = 240;
const EPOCH_MS = 1100; // for all the right answers of one epoch
const FRAME_MS = 33;
// After this many changes the idea is clear, and the rest of a long run goes by in leaps.
const CHANGES_SHOWN = 24;
const MOST_TICKS = 260;
const LEAPS = 45;
const LEAP_MS = 90;

/** Gives `{ stay(step), next(number, step) }`: how long to show a step, and which comes after it. */
export function createPace(run, end) {
  const hurried = Math.min(RIGHT_ANSWER_MS, EPOCH_MS / run.steps_per_epoch);
  let [changes, ticks, leap] = [0, 0, 0];
  return {
    stay(step) {
      ticks++;
      if (leap) return LEAP_MS;
      if (!step?.changes) return Math.max(FRAME_MS, hurried);
      return Math.max(LEAP_MS, FIRST_MISTAKE_MS * QUICKENING ** changes++);
    },
    next(number, step) {
      if (changes >= CHANGES_SHOWN || ticks >= MOST_TICKS)
        leap ||= Math.ceil((end - number) / LEAPS);
      const mistake = (step ? step.next_mistake : run.first_mistake) ?? end;
      const stride = step?.changes ? 1 : Math.ceil(FRAME_MS / hurried);
      return Math.min(end, leap ? number + leap : Math.min(mistake, number + stride));
    },
  };
}
