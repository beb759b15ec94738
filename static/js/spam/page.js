// The spam page: the board, kept in the address and offered to the projector.

import { followAddress, saveState } from "../address.js";
import { byId } from "../dom.js";
import { offerViews } from "../present.js";
import { mountSpam } from "./board.js";

const JUDGE = { title: "Judge", show: ["email", "sum"] };
const LEARNED_WEIGHTS = { title: "Weights", show: ["strongest", "model"] };
const VIEWS = {
  hand: [
    JUDGE,
    { title: "Weights", show: ["weights", "sum"] },
    { title: "Learn", show: ["learn", "strongest"] },
  ],
  saved: [JUDGE, LEARNED_WEIGHTS, { title: "Learn", show: ["learn", "model"] }],
  learned: [
    JUDGE,
    LEARNED_WEIGHTS,
    { title: "Learn", show: ["learn", "score"] },
    { title: "Errors", show: ["errors", "score"] },
    { title: "Recipe", show: ["recipe"] },
  ],
};

const root = byId("spam");

// The views change with the kind of filter. The one on show stays, if it is still offered.
function onKind(kind) {
  const title = document.querySelector('#views [aria-pressed="true"]')?.textContent;
  offerViews(
    root,
    VIEWS[kind],
    Math.max(
      0,
      VIEWS[kind].findIndex((view) => view.title === title),
    ),
  );
}

const board = mountSpam(root, { onChange: saveState, onKind });
onKind("hand");
followAddress(async (state) => {
  const loaded = board.load(state);
  if (state === null) saveState(board.state(), { quietly: true });
  await loaded;
});
