// The lab's board: it owns the state, asks the server for the run, and tells each part to show it.
//
// state: { experiment, output?, pinned?, layers?, predict? }. A part may have `fill(state)` to put
// the state in its fields, `report(run)` for each new run, `frame(moment)` for each step, and
// `refused(error)`.

import { channel } from "../api.js";
import { embedded } from "../dom.js";
import { diagram } from "./diagram.js";
import { layers } from "./layers.js";
import { createPlayer } from "./player.js";
import { plots } from "./plots.js";
import { points } from "./points.js";
import { rowsTable } from "./rows-table.js";
import { settings } from "./settings.js";
import { startingWeights } from "./starting-weights.js";
import { stepView } from "./step-view.js";
import { tableEditor } from "./table-editor.js";
import { settledReading } from "./table-import.js";
import { tableScores } from "./table-scores.js";
import { takeAway } from "./take-away.js";
import { traceTable } from "./trace-table.js";
import { trial } from "./trial.js";
import { truthEditor } from "./truth-editor.js";
import { verdict } from "./verdict.js";

const TYPING_MS = 150;
const LAST_STEP = 1e12;
const BY_THE_BOOK = ["rule", "update", "weights", "bias"];

const withoutUndefined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

export function mountLab(root, { onChange, onStep }) {
  const setup = embedded("lab-setup");
  const tell = (event, value) => parts.forEach((part) => part[event]?.(value));
  const ask = channel(root, { onRefusal: (error) => tell("refused", error) });
  let typing = null;

  const lab = {
    root,
    setup,
    state: null,
    /** The last answer: { ...report, experiment }. It outlives a refused edit. */
    run: null,
    $: (selector) => root.querySelector(selector),
    get output() {
      return Math.min(Math.max(0, lab.state.output | 0), (lab.run?.kept.length ?? 1) - 1);
    },
    /** The state for a link or a file, with nothing about its table left to be guessed again. */
    get stored() {
      const { experiment } = lab.state;
      const isExample = setup.examples.some((each) => each.experiment.table === experiment.table);
      if (lab.run?.experiment !== experiment || !experiment.table || isExample) return lab.state;
      return { ...lab.state, experiment: { ...experiment, ...settledReading(lab.run) } };
    },
    /** Change the experiment and retrain. A key set to undefined goes back to its default. */
    edit(changes, { typed = false } = {}) {
      // Naming one of these would otherwise end the defaults that the run on show was given.
      const keeps = lab.run?.preset === "practical" && BY_THE_BOOK.some((key) => changes[key]);
      const preset = keeps ? "practical" : undefined;
      lab.replace(withoutUndefined({ preset, ...lab.state.experiment, ...changes }), typed);
    },
    replace(experiment, typed = false) {
      lab.state = withoutUndefined({ ...lab.state, experiment, layers: undefined });
      onChange(lab.state);
      tell("fill", lab.state);
      clearTimeout(typing);
      ask.cancel();
      root.setAttribute("aria-busy", "true");
      typing = setTimeout(train, typed ? TYPING_MS : 0, null);
    },
    /** Change how the run is looked at. */
    look(changes) {
      lab.state = withoutUndefined({ ...lab.state, ...changes });
      onChange(lab.stored, { step: lab.player.step, quietly: !("layers" in changes) });
      tell("fill", lab.state);
      if (!lab.run) return;
      tell("report", lab.run);
      lab.player.repaint();
    },
  };

  lab.player = createPlayer(lab, (moment) => {
    tell("frame", moment);
    onStep(moment.number);
  });
  const editors =
    root.dataset.kind === "logic" ? [truthEditor] : [tableEditor, points, tableScores];
  const shared = [
    settings,
    startingWeights,
    takeAway,
    rowsTable,
    verdict,
    diagram,
    plots,
    stepView,
    traceTable,
    trial,
    layers,
  ];
  const parts = [...editors, ...shared].map((part) => part(lab));

  async function train(step) {
    const { experiment } = lab.state;
    const report = await ask(`api/train?narrate=1&step=${step ?? LAST_STEP}`, experiment);
    if (!report) return;
    lab.run = { ...report, experiment };
    if (lab.stored !== lab.state) onChange(lab.stored, { step, quietly: true });
    tell("report", lab.run);
    lab.player.open(step ?? report.step_count);
  }

  return {
    actions: lab.player.actions,
    player: lab.player,
    /** Show a state, or with null the first example. With no step, the finished run. */
    async load(state, step) {
      state ??= { experiment: setup.examples[0].experiment };
      if (state.experiment?.constructor !== Object) throw new TypeError("There is no experiment.");
      clearTimeout(typing);
      lab.state = state;
      tell("fill", state);
      onChange(state, { step, quietly: true });
      await train(step);
    },
  };
}
