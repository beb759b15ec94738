// The parts that the lab's board has on every page, in the order in which they are told things.

import { mountBoard } from "./board.js";
import { byHand } from "./by-hand.js";
import { curves } from "./curves.js";
import { layers } from "./layers.js";
import { otherViews } from "./other-views.js";
import { pictures } from "./pictures.js";
import { rowsTable } from "./rows-table.js";
import { settings } from "./settings.js";
import { startingWeights } from "./starting-weights.js";
import { stepView } from "./step-view.js";
import { takeAway } from "./take-away.js";
import { traceTable } from "./trace-table.js";
import { trial } from "./trial.js";
import { undo } from "./undo.js";
import { verdict } from "./verdict.js";

const PARTS = [
  pictures,
  byHand,
  undo,
  otherViews,
  layers,
  verdict,
  stepView,
  rowsTable,
  traceTable,
  settings,
  startingWeights,
  takeAway,
  trial,
  curves,
];

export const mountLab = (root, store, ownParts = []) =>
  mountBoard(root, store, [...ownParts, ...PARTS]);
