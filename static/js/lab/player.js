// Which step is shown: stepping, jumping, scrubbing, playing and "predict first".

import { showError } from "../api.js";
import { createTimeline } from "./timeline.js";

/** `onMoment` gets { number, step, states, asking, last, timeline }. Step 0 is the start. */
export function createPlayer(lab, onMoment) {
  const scrub = lab.$("[data-scrub]");
  const playButton = lab.$("[data-action=play]");
  let timeline = null;
  let number = 0;
  let asking = false;
  let timer = null;
  let wanted = 0;
  let fetching = false;

  function repaint() {
    const { run } = lab;
    const step = number ? timeline.get(number) : null;
    const last = number === run.step_count && !asking;
    const states = last
      ? run.kept
      : (step?.outputs.map((output) => (asking ? output.before : output.after)) ?? run.start);
    scrub.value = number;
    onMoment({ number, step, states, asking, last, timeline });
    timeline.fetchAround(Math.max(1, number));
  }

  async function goTo(target, ask = false) {
    if (!timeline) return;
    wanted = Math.max(0, Math.min(lab.run.step_count, target));
    if (wanted && !timeline.get(wanted)) {
      if (fetching) return;
      fetching = true;
      try {
        while (wanted && !timeline.get(wanted)) await timeline.fetchStep(wanted);
      } catch (error) {
        pause();
        showError(lab.root, error);
        wanted = number;
      }
      fetching = false;
    }
    number = wanted;
    asking = ask && number > 0;
    repaint();
  }

  const atEnd = () => number === lab.run.step_count && !asking;
  const onTo = (target) => goTo(target, Boolean(lab.state.predict) && target <= lab.run.step_count);
  // A page opens on the finished run, so going forward from there starts it over.
  const forward = () => (asking ? goTo(number) : atEnd() ? goTo(0) : onTo(number + 1));

  function pause() {
    clearTimeout(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function tick() {
    if (atEnd()) return pause();
    playButton.textContent = "Pause";
    timer = setTimeout(
      () => {
        if (!atEnd()) forward();
        tick();
      },
      1000 / lab.$("[data-speed]").value,
    );
  }

  async function play() {
    if (!timeline) return;
    if (timer) return pause();
    if (atEnd()) await goTo(0);
    tick();
  }

  const from = () => (atEnd() ? 0 : number);
  const moves = {
    forward,
    back: () => goTo(number - 1),
    first: () => goTo(0),
    last: () => goTo(lab.run.step_count),
    mistake: () =>
      onTo((from() ? timeline.get(number).next_mistake : lab.run.first_mistake) ?? Infinity),
    epoch: () => onTo((Math.floor(from() / lab.run.steps_per_epoch) + 1) * lab.run.steps_per_epoch),
  };
  const byHand =
    (move) =>
    (...given) => {
      pause();
      if (timeline) move(...given);
    };
  scrub.addEventListener(
    "input",
    byHand(() => goTo(Number(scrub.value))),
  );

  return {
    get step() {
      return number;
    },
    get asking() {
      return asking;
    },
    repaint,
    goTo: byHand(goTo),
    open(step) {
      pause();
      timeline = createTimeline(lab.run);
      scrub.max = lab.run.step_count;
      number = 0;
      goTo(step);
    },
    actions: {
      ...Object.fromEntries(Object.entries(moves).map(([name, move]) => [name, byHand(move)])),
      play,
      predict() {
        asking = false;
        lab.look({ predict: !lab.state.predict || undefined });
      },
    },
  };
}
