// /logic and /data: the board, tied to the store and the keys.

import { byId, embedded } from "../dom.js";
import { onActions } from "../present.js";
import { openStore, store } from "../store.js";
import { mountLab } from "./board.js";

const root = byId("lab");
const [{ key, experiment }] = embedded("lab-setup").examples;
const later = async () => (await import("./later-parts.js"))[root.dataset.kind];

onActions(mountLab(root, store, { later }).actions);
openStore({ example: key, experiment });
