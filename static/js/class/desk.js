// The teacher's desk, in a second window or on their phone: what students sent, before the room
// sees it.

import { arrange, byId, el, fill } from "../dom.js";
import { t, tn } from "../wording.js";
import { mountControls } from "./controls.js";
import { teachersRoom } from "./kept.js";
import { TITLES, nextPhase, phaseBefore } from "./moves.js";
import { button, exampleOf, spaced } from "./parts.js";
import { teach } from "./teaching.js";

// A piece that has only just come cannot have been read, so “Let all through” leaves it waiting.
const READING_MS = 800;

const part = (name) => byId(`desk-${name}`);
const room = teach("queue", { problem: byId("notice"), onChange: show });
const cards = new Map(); // by list and id: { node, id, since }
let [controls, controlled, waiting] = [null, null, []];

function decide(decisions) {
  const activity = room.results.activity.id;
  return room.act(() => room.ask("/decisions", { activity, ...decisions }));
}

function cardOf(piece, list, { labels }) {
  const { id, member, label, edits } = piece;
  const name = labels?.[label] ?? tn("{count} edit", "{count} edits", edits);
  const remove = () => room.act(() => room.ask("/remove", { member }));
  const node = el(
    "li",
    {},
    el("div", { class: "piece" }, el("b", {}, name), exampleOf(piece, name)),
    el(
      "div",
      { class: "row" },
      list !== "approved" && button(t("Let through"), () => decide({ approve: [id] })),
      list !== "rejected" && button(t("Turn down"), () => decide({ reject: [id] })),
      list === "rejected" &&
        button(t("Remove this student and all their work"), remove, { class: "mistake" }),
    ),
  );
  return { node, id, since: performance.now() };
}

/** New pieces go last, so that nothing moves under a finger. */
function showList(list, pieces, activity) {
  const ids = new Set(pieces.map(({ id }) => `${list} ${id}`));
  for (const key of cards.keys()) if (key.startsWith(list) && !ids.has(key)) cards.delete(key);
  for (const piece of pieces) {
    const key = `${list} ${piece.id}`;
    if (!cards.has(key)) cards.set(key, cardOf(piece, list, activity));
  }
  const shown = [...cards].filter(([key]) => ids.has(key)).map(([, card]) => card);
  arrange(
    part(list),
    shown.map(({ node }) => node),
  );
  part(list).parentElement.hidden = !shown.length;
  return shown;
}

function show() {
  const { results } = room;
  part("none").hidden = Boolean(results);
  part("room").hidden = !results;
  if (!results) return;
  const { code } = teachersRoom.get();
  const { activity, members, answered, pieces } = results;
  if (controlled !== code) fill(part("controls"), (controls = mountControls(room)).node);
  controlled = code;
  controls.show();
  part("code").textContent = spaced(code);
  part("title").textContent = activity ? TITLES[activity.kind] : t("No activity yet");
  part("count").textContent = activity
    ? t("{answered} of {members} have answered.", { answered, members })
    : tn("{count} student has joined.", "{count} students have joined.", members);
  const next = activity && nextPhase(activity);
  part("back").hidden = !activity || !phaseBefore(activity);
  part("next").hidden = !next;
  part("next").textContent = next?.label ?? "";
  part("quiet").hidden = !["teach", "fool"].includes(activity?.kind) || results.waiting > 0;
  part("waits").textContent = t("Waiting: {waiting}", results);
  [waiting] = Object.entries(pieces).map(([list, each]) => showList(list, each, activity));
}

function onPress(name, act) {
  part(name).addEventListener("click", ({ detail }) => detail > 1 || act());
}
const turn = (to) => room.act(() => room.turnTo(to));
onPress("back", () => turn(phaseBefore(room.results.activity)));
onPress("next", () => turn(nextPhase(room.results.activity).phase));
onPress("all", () => {
  const read = waiting.filter(({ since }) => performance.now() - since > READING_MS);
  decide({ approve: read.map(({ id }) => id) });
});
