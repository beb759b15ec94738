// /logic and /data: the board, tied to the store and the keys.

import { byId, embedded } from "../dom.js";
import { onActions } from "../present.js";
import { openStore, store } from "../store.js";
import { mountLab } from "./parts.js";
import { examples } from "./examples.js";
import { points } from "./points.js";
import { tableEditor } from "./table-editor.js";
import { tableScores } from "./table-scores.js";
import { toPictures } from "./to-pictures.js";
import { truthEditor } from "./truth-editor.js";

const root = byId("lab");
const [{ key, experiment }] = embedded("lab-setup").examples;
const editors =
  root.dataset.kind === "logic" ? [truthEditor] : [tableEditor, points, tableScores, toPictures];

onActions(mountLab(root, store, [examples, ...editors]).actions);
openStore({ example: key, experiment });
