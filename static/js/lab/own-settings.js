// Which settings are the visitor's own, and which only came with an example or a book.

import { changed } from "../store.js";

// A book decides how to learn. How the rows are prepared, and what is kept, are not its business.
const PREPARATION = ["scaling", "shuffle", "keep", "held_out"];
const ROWS = ["inputs", "targets", "sample", "table", "input_columns"];
const TYPED = ["rate", "epochs"];

const same = (one, other) =>
  typeof one === "string" ? one === other : JSON.stringify(one) === JSON.stringify(other);
const unset = (keys) => Object.fromEntries(keys.map((key) => [key, undefined]));

/** Whether an experiment has an example's own rows. */
export const hasRowsOf = (example, experiment) =>
  ROWS.every((key) => same(example.experiment[key], experiment[key]));

/** The example that the experiment began as. A link from elsewhere may not name it. */
export const exampleOf = ({ setup: { examples }, state: { experiment, example } }) =>
  examples.find((each) => (example ? each.key === example : hasRowsOf(each, experiment)));

/** The keys of the experiment that are still as its example had them. */
function keysOfExample(lab) {
  const [{ experiment }, given] = [lab.state, exampleOf(lab)?.experiment ?? {}];
  return Object.keys(given).filter((key) => same(given[key], experiment[key]));
}

/** Changes that take the example's own settings away, or just these of them. */
export const withoutExample = (lab, keys) =>
  unset(keysOfExample(lab).filter((key) => !keys || keys.includes(key)));

/** Changes that turn the present experiment into this one. */
export const onlyThese = (lab, experiment) => ({
  ...unset([...Object.keys(lab.state.experiment), "preset"]),
  ...experiment,
});

/** The experiment under a book's conventions, but for the keys to `keep`. */
export function withBook({ setup }, experiment, preset, keep = []) {
  const decided = setup.presets.flatMap(({ settings }) => Object.keys(settings));
  const spared = preset === "practical" ? keep : [...PREPARATION, ...keep];
  const own = setup.presets.find(({ key }) => key === preset)?.settings ?? {};
  const undone = decided.filter((key) => !spared.includes(key) && (key !== "epochs" || key in own));
  return changed(experiment, { ...unset([...undone, "multiclass"]), preset });
}

/** Changes for picking a book. A typed rate stays, and so does the way the rows were prepared. */
export function pickingBook(lab, preset) {
  const { experiment } = lab.state;
  const typed = TYPED.filter((key) => key in experiment && !keysOfExample(lab).includes(key));
  const prepared =
    lab.run?.preset === "practical" && preset !== "practical"
      ? Object.fromEntries(PREPARATION.map((key) => [key, lab.run.settings[key]]))
      : {};
  return onlyThese(lab, withBook(lab, { ...prepared, ...experiment }, preset, typed));
}
