// A training's steps: fetched once it is done, played by the stage, and charted as they go.

import { post } from "../api.js";
import { channel } from "../channel.js";
import { draw, grow } from "../charts.js";

const PATH = "api/spam/steps";

export function mountRun(root, store, player) {
  const chart = (name) => root.querySelector(`[data-chart=${name}]`);
  const ask = channel(root.querySelector(".player"), { unasked: true });
  let training = null;
  let run = null;

  function reopen() {
    const { form } = training;
    return player.open(run, async (step) => (await post(PATH, form({ step }))).steps);
  }

  return {
    /** Null until the present training's steps are here. */
    get current() {
      return run;
    },
    expect() {
      ask.cancel();
      training = run = null;
      player.expect();
    },
    /** Fetch a training's steps and go to the store's, or with null have none. */
    async open(given) {
      const { step } = store;
      training = given;
      const answer = given && (await ask(PATH, given.form(step === null ? {} : { step })));
      if (training !== given) return;
      run = answer;
      if (run) draw(chart("learning"), run.figures.weights);
      await (run ? reopen() : player.open(null));
    },
    /** Go to the store's step, as after Back. */
    rewind: () => run && reopen(),
    /** Show the charts up to a step, or with null whole. */
    growTo(step) {
      const upTo = (x) => (step === null ? null : { x, all: true });
      grow(chart("errors"), upTo(step / run?.steps_per_epoch));
      grow(chart("learning"), upTo(step + 0.3));
      chart("learning").classList.toggle("waiting", !run);
    },
  };
}
