// The first page: an everyday decision, to set by hand and then to let it learn.

import { byId, embedded } from "./dom.js";
import { mountLab } from "./lab/parts.js";
import { dials } from "./lab/dials.js";
import { onActions } from "./present.js";
import { openStore, store } from "./store.js";

onActions(mountLab(byId("lab"), store, [dials]).actions);
openStore({ experiment: embedded("lab-setup").beach, dials: true, goal: "beach", row: 0 });
