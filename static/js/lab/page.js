// /logic and /data: the board, tied to the address, the keys and the projector.

import { followAddress, saveState, saveStep } from "../address.js";
import { byId } from "../dom.js";
import { offerViews, onActions } from "../present.js";
import { mountLab } from "./board.js";

const root = byId("lab");
const VIEWS = [
  { title: "Network", show: ["network", "boundary"], foot: "step" },
  {
    title: "Rows",
    show: root.dataset.kind === "logic" ? ["rows", "boundary"] : ["rows"],
    foot: "step",
  },
  { title: "Trace", show: ["trace"], foot: "step" },
  { title: "Curves", show: ["errors", "weights"], foot: "step" },
  { title: "Verdict", show: ["verdict", "boundary"] },
];
const LAYER_VIEWS = [
  { title: "Two layers", show: ["layers"] },
  { title: "Hidden layer", show: ["layer-inputs", "layer-hidden"] },
];

let views = null;

function offer(state) {
  const wanted = state.layers ? LAYER_VIEWS : VIEWS;
  if (wanted !== views) offerViews(root, (views = wanted));
}

const lab = mountLab(root, {
  onChange(state, options) {
    saveState(state, options);
    offer(state);
  },
  onStep: saveStep,
});

onActions(lab.actions);
followAddress(lab.load);
