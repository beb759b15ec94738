// The board's other parts, for each kind of page. They load once the picture can be used.

import { curves } from "./curves.js";
import { examples } from "./examples.js";
import { layers } from "./layers.js";
import { otherViews } from "./other-views.js";
import { points } from "./points.js";
import { rowsTable } from "./rows-table.js";
import { settings } from "./settings.js";
import { startingWeights } from "./starting-weights.js";
import { tableEditor } from "./table-editor.js";
import { tableScores } from "./table-scores.js";
import { takeAway } from "./take-away.js";
import { traceTable } from "./trace-table.js";
import { trial } from "./trial.js";
import { truthEditor } from "./truth-editor.js";
import { verdict } from "./verdict.js";

export const idea = [
  rowsTable,
  verdict,
  otherViews,
  layers,
  settings,
  startingWeights,
  takeAway,
  traceTable,
  trial,
  curves,
];
export const logic = [examples, truthEditor, ...idea];
export const data = [examples, tableEditor, points, tableScores, ...idea];
