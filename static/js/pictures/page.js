// /pictures: the lab's board, with parts that show rows and weights as images.

import { byId, embedded } from "../dom.js";
import { mountBoard } from "../lab/board.js";
import { settings } from "../lab/settings.js";
import { undo } from "../lab/undo.js";
import { onActions } from "../present.js";
import { openStore, store } from "../store.js";
import { editor } from "./editor.js";
import { examples } from "./examples.js";
import { files } from "./files.js";
import { gallery } from "./gallery.js";
import { scene } from "./scene.js";
import { score } from "./score.js";
import { story } from "./story.js";
import { trial } from "./trial.js";

// In this order: the editor is there to be opened, and the scene shows what the trial found.
const PARTS = [editor, examples, files, gallery, trial, scene, score, story, settings, undo];

const unpack = ({ steps, images }) =>
  steps.map((step) => ({
    ...step,
    before: step.before.map((at) => images[at]),
    after: step.after.map((at) => images[at]),
  }));

const [{ key, experiment }] = embedded("lab-setup").examples;
const stage = mountBoard(byId("lab"), store, PARTS, { api: "api/pictures", unpack });

onActions(stage.actions);
openStore({ example: key, experiment });
