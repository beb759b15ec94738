// The first page.

import { followAddress, saveState } from "./address.js";
import { byId } from "./dom.js";
import { mountNeuron } from "./neuron.js";
import { offerViews } from "./present.js";

const root = byId("neuron");

offerViews(root, [
  { title: "Neuron", show: ["dials", "neuron"] },
  { title: "All four rows", show: ["dials", "corners"] },
  { title: "Boundary", show: ["dials", "plane"] },
]);
followAddress(mountNeuron(root, { onChange: saveState }).load);
