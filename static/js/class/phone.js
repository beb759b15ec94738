// A student's page. It joins, follows the room, and holds an answer until the server has it.

import { ROOT, announce, byId, el, fill, notice } from "../dom.js";
import { t } from "../wording.js";
import { call, isFinal, keepPolling } from "./connection.js";
import { kept, teachersRoom } from "./kept.js";
import { fool } from "./phone/fool.js";
import { line } from "./phone/line.js";
import { practice } from "./phone/practice.js";
import { teach } from "./phone/teach.js";
import { vote } from "./phone/vote.js";

// Each takes the activity and the `phone`, and gives { nodes, show(activity) }. `show` is also
// told the answer that is still `unsent`.
const VIEWS = { vote, line, teach, fool, practice };

const [holder, status] = [byId("activity"), byId("status")];
const { code, pollSeconds } = holder.dataset;
const saved = kept(`student:${code}`); // { device, token, number, outbox, draft }
const mine = () => saved.get() ?? {};
const note = (changes) => saved.set({ ...mine(), ...changes });
let [activity, view, revision] = [undefined, null, null];
let seen = ""; // the revision, unless the page needs the whole room again

function tell(title, words) {
  [activity, view, seen] = [undefined, null, ""];
  if (holder.firstChild?.firstChild?.textContent === title) return;
  fill(holder, el("div", { class: "idle" }, el("h1", {}, title), el("p", {}, words)));
  status.textContent = "";
}

const phone = {
  send(answer) {
    notice(null);
    note({ outbox: { activity: activity.id, round: activity.round, answer } });
    show(activity);
    return wake();
  },
  /** What is being typed or drawn, for after a reload. */
  get draft() {
    const { draft } = mine();
    return draft?.activity === activity.id ? draft.value : undefined;
  },
  set draft(value) {
    note({ draft: { activity: activity.id, value } });
  },
};

function show(next) {
  if (!next)
    return tell(t("You are in."), t("Keep this page open. The first question comes here."));
  const isNew = next.id !== activity?.id;
  activity = next;
  if (isNew) {
    view = VIEWS[next.kind](next, phone);
    fill(holder, view.nodes);
    scrollTo(0, 0);
    announce(holder.querySelector("h1").textContent);
  }
  const { outbox } = mine();
  const unsent = outbox?.activity === next.id ? outbox.answer : undefined;
  view.show({ ...next, unsent });
  const closed = next.open ? "" : t("Look at the screen.");
  const sent = next.mine === null ? "" : t("✓ Your answer is in.");
  status.textContent = unsent === undefined ? closed || sent : t("Sending…");
}

async function join() {
  // The address's entry in the history outlives a reload even where storage is refused.
  const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16);
  const device = mine().device ?? history.state?.device ?? random();
  history.replaceState({ device }, "");
  note({ device });
  const invitation = location.hash.slice(1).replace(/\W/g, "");
  const { token, pairing_number: number } = await call(`/${code}/join`, invitation, { device });
  note({ token, number });
}

async function sendWhatWaits() {
  const { outbox, token } = mine();
  if (!outbox) return;
  try {
    await call(`/${code}/answers`, token, outbox);
  } catch (error) {
    if (!isFinal(error)) throw error;
    notice(error.message);
  }
  if (JSON.stringify(mine().outbox) === JSON.stringify(outbox)) note({ outbox: undefined });
  seen = "";
}

async function look() {
  const { token, number } = mine();
  byId("pairing").textContent = `${number.slice(0, 4)} ${number.slice(4)}`;
  const room = await call(`/${code}?seen=${seen}`, token);
  if (room.paired) {
    teachersRoom.set({ code, key: token });
    location.replace(`${ROOT}class`);
  }
  if (!("activity" in room)) return;
  if (room.activity?.open && room.revision !== revision) notice(null);
  revision = room.revision;
  show(room.activity);
  seen = room.revision;
}

/** Gives false once there is no more to do. */
function refused({ field, message }) {
  if (field === "token") return void note({ token: undefined });
  if (field === "code" && mine().token)
    tell(t("This room has closed."), t("Thanks for taking part."));
  else tell(t("You are not in the room."), message);
  if (field === "code") saved.set(null);
  return !["code", "member"].includes(field);
}

async function turn() {
  let away = false;
  try {
    if (!mine().token) await join();
    await sendWhatWaits();
    await look();
  } catch (error) {
    away = !isFinal(error);
    if (!away) return refused(error);
    byId("offline").textContent = error.field
      ? error.message
      : t("No connection. Keep this page open: your answer is sent when it is back.");
  } finally {
    byId("offline").hidden = !away;
    byId("teacher").hidden = !mine().token;
  }
}

const wake = keepPolling(turn, 1000 * pollSeconds);
// Another tab may have answered.
saved.onChangeElsewhere(() => (seen = ""));
