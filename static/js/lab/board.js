// The lab's board: it asks the server for the run of the store's experiment, and tells each part.
//
// docs/architecture.md lists the state's keys. A part may have `fill(state)` to put the state in
// its fields, `report(run)` for each new run or way of looking at it, `frame(moment)` for each
// step, and `refused(error)`.

import { channel } from "../channel.js";
import { offerToClass } from "../class/hook.js";
import { embedded, hiddenParts } from "../dom.js";
import { mountStage } from "../stage/stage.js";
import { changed } from "../store.js";
import { askAboutRun } from "./kept-run.js";

const TYPING_MS = 150;
const LAST_STEP = 1e12;
const ROWS = ["inputs", "targets", "logic", "table", "sample", "blobs", "table_format"];

const withStates = ({ steps, states }) =>
  steps.map((step) => ({ ...step, before: states[step.before], after: states[step.after] }));

/** `api` is where its routes are, and `unpack(answer)` gives the steps of an answer from there. */
export function mountBoard(root, store, makers, { api = "api", unpack = withStates } = {}) {
  const tell = (event, value) => parts.forEach((part) => part[event]?.(value));
  const ask = channel(root, { onRefusal: (error) => tell("refused", error) });
  const stage = mountStage(root, store, { onMoment, onLearn: retrain });
  let asked = null; // the experiment of the run that is on show or on its way
  let typing = null;
  let delay = 0;

  const lab = {
    root,
    store,
    stage,
    player: stage.player,
    setup: embedded("lab-setup"),
    canEdit: !hiddenParts.includes("editing"),
    /** The last answer, with its `experiment`. It outlives a refused edit. */
    run: null,
    /**
     * The player's moment, with the weights' `state`. It `showsKept` weights at the
     * end of a pocket or an average, `moves` if they change, and is `atRest` where Learn stops.
     */
    moment: null,
    $: (selector) => root.querySelector(selector),
    get state() {
      return store.state;
    },
    get output() {
      return Math.min(Math.max(0, store.state.output | 0), (lab.run?.colours.length ?? 1) - 1);
    },
    get upToDate() {
      return lab.run?.experiment === store.state.experiment;
    },
    /**
     * Change the experiment, and with `also` other keys of the state. A key set to undefined goes
     * back to its default. A finished run stays finished, and any other starts again.
     */
    edit(changes, { typed = false, also, ...options } = {}) {
      const { experiment, guessed = [] } = store.state;
      const newRows = ROWS.some((key) => key in changes);
      // Naming one of these would otherwise end the defaults that the run on show was given.
      const keeps =
        lab.run?.preset === "practical" && lab.setup.by_the_book.some((key) => changes[key]);
      const outdated = Object.fromEntries(
        newRows ? [...guessed, "first_rows"].map((key) => [key]) : [],
      );
      const stillGuessed = newRows ? [] : guessed.filter((key) => !(key in changes));
      delay = typed ? TYPING_MS : 0;
      store.change(
        {
          experiment: changed(
            { preset: keeps ? "practical" : undefined, ...experiment },
            { ...outdated, ...changes },
          ),
          guessed: stillGuessed.length ? stillGuessed : undefined,
          layers: undefined,
          ...also,
        },
        {
          step: store.step === null || (lab.upToDate && lab.player.finished) ? null : 0,
          ...options,
        },
      );
    },
    /** Change how the run is looked at. */
    look: (changes) => store.change(changes, { quietly: !("layers" in changes) }),
    /** Write into the experiment what the server guessed, which leaves the run as it is. */
    settle(guesses) {
      const { experiment, guessed = [] } = store.state;
      const keys = Object.keys(guesses).filter((key) => !(key in experiment));
      if (!keys.length) return;
      asked = lab.run.experiment = { ...guesses, ...experiment };
      store.change({ experiment: asked, guessed: [...guessed, ...keys] }, { quietly: true });
    },
  };
  const parts = makers.map((part) => part(lab));
  offerToClass({ lab });

  function onMoment(moment) {
    const { run, step, asking, last } = moment;
    if (run !== lab.run) return; // the parts are still being told of the next one
    const showsKept = last && run.settings.keep !== "last";
    const state = showsKept ? run.kept : (step?.[asking ? "before" : "after"] ?? run.start);
    const moves = Boolean(step?.changes) && !asking && !showsKept;
    const learned = run.mistakes.at(-1) === 0 && moment.number === run.rest_step;
    const atRest = showsKept || (learned && !moves && !asking);
    tell("frame", (lab.moment = { ...moment, state, showsKept, moves, atRest }));
  }

  function play(run) {
    const fetchWindow = async (step) =>
      unpack(await askAboutRun(run, `trace?narrate=1&step=${step}`, {}, run.experiment));
    return stage.player.open(run, fetchWindow);
  }

  async function train(experiment) {
    const report = await ask(`${api}/train?narrate=1&step=${store.step ?? LAST_STEP}`, experiment);
    if (experiment !== asked) return;
    if (report) {
      const steps = unpack(report);
      lab.run = { ...report, ...report.stage, steps, api, experiment, asked: experiment };
      lab.moment = null;
      tell("report", lab.run);
      await play(lab.run);
    } else stage.player.expectNothing();
  }

  function retrain() {
    asked = store.state.experiment;
    clearTimeout(typing);
    ask.cancel();
    stage.player.expect();
    root.setAttribute("aria-busy", "true");
    typing = setTimeout(train, delay, asked);
    delay = 0;
  }

  store.watch(({ opened }) => {
    const { experiment, dials } = store.state;
    if (experiment?.constructor !== Object) throw new TypeError("There is no experiment.");
    if (dials && store.step === null) store.setStep(0); // the dials' weights are the run's start
    tell("fill", store.state);
    if (experiment !== asked) {
      retrain();
    } else if (lab.run) {
      tell("report", lab.run);
      if (opened && lab.upToDate) play(lab.run);
      else stage.player.repaint();
    }
  });
  return stage;
}
