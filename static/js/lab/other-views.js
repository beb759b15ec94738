// The pictures besides the plane. Each draws only while it is on show.

import { mountProof } from "../picture/proof.js";
import { mountSolid } from "../picture/solid.js";
import { mountSums } from "../picture/sums.js";
import { mountWeightSpace } from "../picture/weight-space.js";
import { mountDiagram } from "./diagram.js";

export function otherViews(lab) {
  const canvas = (name) => lab.$(`[data-canvas=${name}]`);
  const views = {
    plane: [mountSolid(canvas("solid"), lab), mountSums(canvas("sums"), lab)],
    network: [mountDiagram(lab.$("[data-network]"), lab)],
    "weight-space": [mountWeightSpace(canvas("weight-space"), lab)],
    proof: [mountProof(canvas("proof"), lab)],
  };
  return { frame: ({ onwards }) => views[lab.stage.view]?.forEach(({ show }) => show(onwards)) };
}
