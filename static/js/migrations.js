// Bringing a page's stored state up to the present format, so that it gives the numbers it gave.

const BY_THE_BOOK = ["preset", "rule", "update", "weights", "bias"];

/** Version 1 read a label as classes, made no inputs of words, and took 1.200 for a decimal. */
const tableFrom1 = (table) => ({
  label_kind: "classes",
  word_columns: [],
  ...(!/\d,\d/.test(table) && { table_format: { decimal: "." } }),
});

/** Version 1 had neither the `practical` defaults nor outputs that compete. */
function experimentFrom1(experiment) {
  if (experiment?.constructor !== Object) return experiment;
  const leftOpen = BY_THE_BOOK.every((key) => experiment[key] == null);
  return {
    ...experiment,
    ...(typeof experiment.table === "string" && tableFrom1(experiment.table)),
    ...(leftOpen && { update: "batch" }),
    ...(experiment.preset === "cs188" && { multiclass: "independent" }),
  };
}

/** The lab keeps experiments under these keys, and a lesson keeps the lab's state as its `board`. */
function from1(state) {
  const changed = { ...state };
  for (const key of ["experiment", "pinned"])
    if (key in state) changed[key] = experimentFrom1(state[key]);
  if (state.board?.constructor === Object) changed.board = from1(state.board);
  return changed;
}

const GATES = { and: [1, 0, 0, 0], or: [1, 1, 1, 0], nand: [0, 1, 1, 1], xor: [0, 1, 1, 0] };
// Up to version 2 it was the scene that chose what its board showed.
const SCENE_VIEWS = { rule: "trace", inbox: "strongest", luck: "score" };
const CORNERS = [
  [1, 1],
  [1, 0],
  [0, 1],
  [0, 0],
];

/** Up to version 2, a perceptron set by hand had a board of its own. The first page's asked for OR. */
function from2(state) {
  if (state.board?.constructor === Object) {
    const board = { view: SCENE_VIEWS[state.scene], ...from2(state.board) };
    return { ...state, board: board.dials ? { ...board, goal: state.board.goal } : board };
  }
  // The spam page held out a share of typed emails too.
  if (state.source === "typed") return { held_out: "0.2", ...state };
  const { inputs, weights, threshold, reading = "threshold" } = state;
  if (!Array.isArray(inputs)) return state;
  const goal = state.goal ?? "or";
  const start = { weights, bias: -threshold, notation: reading };
  return {
    experiment: { inputs: CORNERS, targets: GATES[goal], update: "online", rate: 1, ...start },
    dials: true,
    goal,
    row: CORNERS.findIndex((corner) => String(corner) === String(inputs)),
    view: "network",
  };
}

/** Entry n takes a state from version n + 1 to the next. */
const MIGRATIONS = [from1, from2];

export const VERSION = MIGRATIONS.length + 1;

export const migrated = (state, version) =>
  MIGRATIONS.slice(version - 1).reduce((now, migrate) => migrate(now), state);
