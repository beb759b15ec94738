// Where the clicker leads from each phase of an activity, and what its button says.

import { t } from "../wording.js";

const NEXT = {
  vote: {
    open: t("Show the votes"),
    shown: t("Vote again"),
    reopened: t("Show both votes"),
    compared: t("Show the answer"),
  },
  line: { open: t("Show the lines"), shown: t("Let the perceptron try") },
  teach: { open: t("Stop collecting") },
  fool: { open: t("Show the shortest") },
  practice: { open: t("Show the slips") },
};

/** { phase, label } of the next phase, or nothing at the end. */
export function nextPhase({ kind, phase, phases }) {
  const label = NEXT[kind][phase];
  return label && { label, phase: phases[phases.indexOf(phase) + 1] };
}

export const phaseBefore = ({ phase, phases }) => phases[phases.indexOf(phase) - 1];

export const TITLES = {
  vote: t("Vote"),
  line: t("Draw the line"),
  teach: t("Teach it"),
  fool: t("Fool the filter"),
  practice: t("Practice"),
};
