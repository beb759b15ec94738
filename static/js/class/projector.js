// The room on the projector: a dialog over the stage, which the clicker drives.

import { el, fill } from "../dom.js";
import { recall, remember } from "../storage.js";
import { t, tn } from "../wording.js";
import { call, isFinal } from "./connection.js";
import { teachersRoom } from "./kept.js";
import { nextPhase, phaseBefore } from "./moves.js";
import { button, spaced } from "./parts.js";
import { fool } from "./projector/fool.js";
import { line } from "./projector/line.js";
import { closed, joinAddress, lobby, ownQuestion, roomControls } from "./projector/lobby.js";
import { practice } from "./projector/practice.js";
import { teach as teachIt } from "./projector/teach.js";
import { vote } from "./projector/vote.js";
import { teach } from "./teaching.js";

// A view takes the `projector`, and gives { nodes, show(results), next(results)?, aside(results)? }.
// The last two give { label, act }: the clicker's move where it is not the next phase, and another.
const VIEWS = {
  vote,
  line,
  teach: teachIt,
  fool,
  practice,
  lobby,
  ownQuestion,
  roomControls,
  closed,
};
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const LEAVE = ["c", "b", "."];

const [address, count, holder] = [el("p"), el("p"), el("div", { class: "class-view" })];
const problem = el("p", { class: "notice", role: "alert", hidden: true });
const spoken = el("p", { class: "unseen", "aria-live": "polite" });
const back = button("←", goBack, { "aria-label": t("Back") });
const forward = button("", () => make(nextMove), { class: "primary", hidden: true });
const aside = button("", () => make(asideMove), { hidden: true });
const inRoom = [
  button(t("Activities"), () => turnTo("lobby")),
  button(t("Room"), () => turnTo("roomControls")),
];
const bar = [back, forward, aside, el("span", { class: "grow" }), inRoom];
const dialog = el(
  "dialog",
  { id: "projector", "aria-label": t("Class"), tabindex: -1, autofocus: true },
  el("div", { class: "class-head" }, address, count),
  problem,
  holder,
  spoken,
  el("div", { class: "class-bar" }, bar, button(t("Stage"), leave)),
);
document.body.append(dialog);

const room = teach("results", { problem, onChange: show, wanted: () => dialog.open });
let reloadedOn = recall("sessionStorage", "class");
let wanted = reloadedOn;
let [view, viewKey, latest, started] = [null, null, undefined, {}];

const projector = {
  room,
  page: null,
  turnTo,
  leave,
  openRoom: async () => teachersRoom.set(await call("", null, {})),
  /** Start the first of an offer's requests that the server takes. */
  async start({ requests, after }) {
    const all = await requests();
    for (const request of all) {
      try {
        return void (started = { after, ...(await room.ask("/activity", request)) });
      } catch (error) {
        if (!isFinal(error) || request === all.at(-1)) throw error;
      }
    }
  },
};

function leave() {
  dialog.close();
}

/** Show the "activity", or a view of the lobby. A reload comes back to it. */
function turnTo(name) {
  wanted = name;
  show();
}

function finish() {
  wanted = "lobby";
  leave();
  if (started.id === room.results.activity.id) started.after?.();
}

function nextMove() {
  const own = view?.next?.(room.results);
  if (own || wanted !== "activity" || !room.results) return own;
  const next = nextPhase(room.results.activity);
  return next
    ? { label: next.label, act: () => room.turnTo(next.phase) }
    : { label: t("Back to the stage"), act: finish };
}
const asideMove = () => view?.aside?.(room.results);
const make = (move) => room.act(() => dialog.open && move()?.act());

function goBack() {
  room.act(() => {
    if (wanted === "lobby" || !room.results) return leave();
    const phase = wanted === "activity" && phaseBefore(room.results.activity);
    return phase ? room.turnTo(phase) : turnTo("lobby");
  });
}

function showHead(results) {
  const { code } = teachersRoom.get() ?? {};
  const where = { address: joinAddress(projector.page), code: el("b", {}, code && spaced(code)) };
  const invites = results && wanted !== "lobby" && !projector.page.unreachable;
  fill(
    address,
    results?.locked
      ? t("The room is locked.")
      : invites && t("Join at {address} with {code}", where),
  );
  count.textContent = results ? tn("{count} student", "{count} students", results.members) : "";
}

function show() {
  if (!dialog.open) return;
  const results = teachersRoom.get() && room.results;
  const activity = results?.activity;
  if (!results && teachersRoom.get()) return;
  if (latest !== undefined && activity && activity.id !== latest) wanted = "activity";
  if (results) latest = activity?.id ?? null;
  // An activity that is under way is still there after a visit to another page.
  wanted ||= activity && nextPhase(activity) ? "activity" : "lobby";
  if (wanted === "activity" && !activity) wanted = "lobby";
  remember("sessionStorage", "class", wanted);

  const name = !results ? "closed" : wanted === "activity" ? activity.kind : wanted;
  const key = [name, teachersRoom.get()?.code, wanted === "activity" && latest].join();
  if (key !== viewKey) {
    [viewKey, view] = [key, VIEWS[name](projector, activity)];
    holder.dataset.kind = name;
    fill(holder, view.nodes);
    (holder.querySelector("input") ?? dialog).focus();
  }
  view.show?.(results);
  // The page's own announcer is silent behind a dialog.
  const heading = holder.querySelector("h2").textContent;
  if (spoken.textContent !== heading) spoken.textContent = heading;
  showHead(results);
  for (const [node, move] of [
    [forward, nextMove()],
    [aside, asideMove()],
  ]) {
    node.hidden = !move;
    if (node.textContent !== move?.label) node.textContent = move?.label ?? "";
  }
  for (const node of [back, ...inRoom]) node.hidden = !results;
  inRoom[0].hidden ||= wanted === "lobby";
}

document.addEventListener(
  "keydown",
  (event) => {
    if (!dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { key, target } = event;
    if (target.matches("input, textarea") && !key.startsWith("Page")) return;
    if (FORWARD.includes(key)) make(nextMove);
    else if (BACK.includes(key)) goBack();
    else if (LEAVE.includes(key)) leave();
    else return;
    event.preventDefault();
    event.stopPropagation(); // or the stage, once uncovered, would take the same key
  },
  { capture: true },
);

dialog.addEventListener("close", () => dialog.open || remember("sessionStorage", "class", ""));

addEventListener("class", ({ detail }) => {
  if (dialog.open) return;
  projector.page = detail;
  for (const board of [detail.lab, detail.spam?.().stage]) board?.player.pause();
  dialog.showModal();
  dialog.focus();
  room.act(async () => {
    await room.refresh();
    if (!teachersRoom.get() && !reloadedOn) await projector.openRoom();
    reloadedOn = null;
  });
});
