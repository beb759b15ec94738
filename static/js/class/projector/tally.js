// What the projector says while answers come in.

import { el } from "../../dom.js";
import { t, tn } from "../../wording.js";
import { openDesk } from "./lobby.js";

/** A sentence that leads with a large number. */
export const large = (count) => el("b", { class: "class-figure" }, t("{count}", { count }));

export const tally = ({ answered, members }) =>
  el(
    "div",
    { class: "class-tally" },
    el(
      "p",
      {},
      t("{answered} of {members} have answered.", { answered: large(answered), members }),
    ),
    el("progress", { max: members || 1, value: answered, "aria-hidden": "true" }),
  );

export const heldBack = ({ waiting }) =>
  waiting > 0 &&
  el(
    "p",
    { class: "hint" },
    tn(
      "{count} is waiting at the teacher’s desk.",
      "{count} are waiting at the teacher’s desk.",
      waiting,
    ),
  );

export const toTheDesk = () => ({ label: t("Desk"), act: openDesk });
