// Which step is shown: Learn, stepping, jumping, scrubbing and "predict first".

import { showError } from "../channel.js";
import { fill, svg } from "../dom.js";
import { t } from "../wording.js";
import { createPace } from "./pace.js";
import { createTimeline } from "./timeline.js";

/**
 * A run has { step_count, steps_per_epoch, window_size, steps, first_mistake, mistake_steps,
 * rest_step }. The last is the step at which it has learned, or else its end. A step has
 * { step, changes, next_mistake }.
 *
 * `onMoment` gets { run, number, step, asking, finished, last, onwards, timeline }. Step 0 is the start.
 * `onwards` says that we came from the step before, so that the change may be shown in motion.
 * `onLearn` is called if Learn is pressed with no run or an outdated one, and the next one then plays.
 */
export function createPlayer(root, store, { onMoment, onLearn }) {
  const scrub = root.querySelector("[data-scrub]");
  const learnButton = root.querySelector("[data-action=play]");
  let run = null;
  let timeline = null;
  let number = 0;
  let asking = false;
  let playing = null; // stands for one press of Learn
  let expecting = false;
  let outdated = false; // the run that should have replaced this one did not come
  let inMotion = false;
  let wanted = null;

  const finished = () => number >= run.rest_step && !asking;
  const atEnd = () => number === run.step_count && !asking;

  function repaint(onwards = false) {
    if (!run) return;
    const step = number ? timeline.get(number) : null;
    scrub.value = number;
    onMoment({ run, number, step, asking, finished: finished(), last: atEnd(), onwards, timeline });
    timeline.fetchAround(Math.max(1, number));
  }

  /** Whether the step has come and is still wanted. Windows are fetched one at a time. */
  async function arrives(target) {
    const [wish, mine] = [(wanted = {}), timeline];
    try {
      await mine.fetching?.catch(() => {});
      if (wanted === wish) await (mine.fetching = mine.fetchStep(target));
    } catch (error) {
      if (wanted !== wish) return false;
      pause();
      showError(root, error);
      return false;
    }
    return wanted === wish;
  }

  async function goTo(wished, { ask = false, still = false } = {}) {
    const target = Math.max(0, Math.min(run.step_count, wished));
    wanted = null;
    if (target && !timeline.get(target) && !(await arrives(target))) return;
    const onwards = !still && (target > number || (asking && target === number));
    number = target;
    asking = ask && target > 0;
    if (!expecting) store.setStep(number);
    repaint(onwards && !asking);
  }

  const onTo = (target) =>
    goTo(target, { ask: Boolean(store.state.predict) && target <= run.step_count });
  const forward = () => (asking ? goTo(number) : atEnd() ? goTo(0) : onTo(number + 1));

  function setPlaying(press) {
    playing = press;
    learnButton.textContent = playing ? t("Pause") : t("Learn");
    root.toggleAttribute("data-playing", Boolean(playing));
  }
  const pause = () => setPlaying(null);

  async function playThrough() {
    const press = {};
    setPlaying(press);
    if (finished()) await goTo(0);
    const pace = createPace(run, run.rest_step);
    while (playing === press) {
      const { speed, predict } = store.state;
      await (speed || predict || asking
        ? forward()
        : goTo(pace.next(number, timeline.get(number))));
      if (playing !== press) return;
      if (finished()) return pause();
      const stay = speed || predict ? 1000 / (speed || 1) : pace.stay(timeline.get(number));
      await new Promise((done) => setTimeout(done, stay));
    }
  }

  function play() {
    if (playing) return pause();
    if (run && !expecting && !outdated) return playThrough();
    setPlaying({});
    if (!expecting) onLearn?.();
  }

  const from = () => (atEnd() ? 0 : number);
  const moves = {
    forward,
    back: () => goTo(number - 1),
    first: () => goTo(0),
    last: () => goTo(run.step_count),
    mistake: () =>
      onTo((from() ? timeline.get(number).next_mistake : run.first_mistake) ?? Infinity),
    epoch: () => onTo((Math.floor(from() / run.steps_per_epoch) + 1) * run.steps_per_epoch),
  };
  const byHand =
    (move) =>
    (...given) => {
      pause();
      if (run) move(...given);
    };
  scrub.addEventListener(
    "input",
    byHand(() => goTo(Number(scrub.value))),
  );

  function markMistakes() {
    const ticks = run?.mistake_steps.map((step) => `M${step / run.step_count} 0V1`);
    const path = ticks && { d: ticks.join(""), "stroke-width": ticks.length > 30 ? 1 : 2.5 };
    fill(root.querySelector("[data-ticks]"), path && svg("path", path));
  }

  return {
    get step() {
      return number;
    },
    get asking() {
      return asking;
    },
    get finished() {
      return Boolean(run) && finished();
    },
    repaint,
    pause,
    goTo: byHand(goTo),
    /** Another run is on its way. If Learn is pressed meanwhile, it is that one which plays. */
    expect() {
      if (!expecting && run && !outdated) pause();
      expecting = true;
    },
    /** Show the step at which that run opens as if it had just been taken. */
    arriveInMotion: () => (inMotion = true),
    /** It is not coming after all. */
    expectNothing() {
      expecting = false;
      outdated = true;
      pause();
    },
    /** Show a run at the store's step, or with null have none. Under "predict first" it asks. */
    async open(given, fetchWindow) {
      const playsOn = Boolean(playing) && (expecting || !run);
      const still = !inMotion;
      run = given;
      number = 0;
      wanted = null;
      expecting = outdated = inMotion = asking = false;
      pause();
      for (const control of root.querySelectorAll("[data-needs-run]")) control.disabled = !run;
      markMistakes();
      scrub.max = run?.step_count ?? 0;
      if (!run) return;
      timeline = createTimeline(run, fetchWindow);
      const { step, state } = store;
      await goTo(step ?? run.step_count, { ask: Boolean(state.predict) && step !== null, still });
      if (playsOn && run === given) playThrough();
    },
    actions: {
      ...Object.fromEntries(Object.entries(moves).map(([name, move]) => [name, byHand(move)])),
      play,
      predict() {
        asking = false;
        store.change({ predict: !store.state.predict || undefined }, { quietly: true });
        repaint();
      },
    },
  };
}
