// The projector between activities: how to join, what to start, and the room's own controls.

import { post } from "../../api.js";
import { ROOT, el, fill } from "../../dom.js";
import { t } from "../../wording.js";
import { mountControls } from "../controls.js";
import { teachersRoom } from "../kept.js";
import { TITLES, nextPhase } from "../moves.js";
import { offersOf } from "../offers.js";
import { LETTERS, button, spaced } from "../parts.js";

export function joinAddress(page) {
  const { host, pathname } = page.publicAddress(`${ROOT}join`);
  return host + pathname;
}

export const openDesk = () => open(`${ROOT}class`, "desk", "width=520,height=760");

function invitation({ page, room }) {
  const { code } = teachersRoom.get();
  const big = el("p", { class: "class-code" }, spaced(code));
  if (page.unreachable) {
    const advice = t(
      "Phones cannot reach this computer yet. Stop the lab, and start it again with {option}. This room will still be here.",
      { option: el("code", {}, "--lan") },
    );
    return [el("p", { class: "caution" }, advice), el("p", {}, joinAddress(page)), big];
  }
  const image = el("img", { alt: t("QR code of the address to join at") });
  const link = page.publicAddress(`${ROOT}join/${code}#${room.results.invitation}`).href;
  post("api/qr", { link }).then(
    (found) => (image.src = found.image),
    () => image.remove(),
  );
  return [image, el("p", {}, joinAddress(page)), big];
}

const underWay = (activity) => activity && nextPhase(activity);

export function lobby(projector) {
  const { page, room } = projector;
  const list = el("div", { class: "class-offers" });
  const choice = (title, detail, act) => button([el("b", {}, title), " ", detail], act);
  const resume = { label: t("Resume"), act: () => projector.turnTo("activity") };
  function startFirst() {
    const [first] = offersOf(page);
    return first && { label: t("Start"), act: () => projector.start(first) };
  }
  let listed = null;
  return {
    nodes: [
      el("div", { class: "class-invitation" }, invitation(projector)),
      el("div", { class: "class-words" }, el("h2", {}, t("Ask the class")), list),
    ],
    show() {
      const offers = offersOf(page);
      const names = offers.map(({ title, detail }) => title + detail).join();
      if (names === listed) return;
      listed = names;
      // The stage may have moved on since the list was made.
      const start = (at) => room.act(() => projector.start(offersOf(page)[at]));
      const choices = offers.map(({ title, detail }, at) => choice(title, detail, () => start(at)));
      const own = choice(TITLES.vote, t("on your own question"), () =>
        projector.turnTo("ownQuestion"),
      );
      const votes = offers.findLastIndex(({ title }) => title === TITLES.vote) + 1;
      choices[0]?.classList.add("first");
      fill(list, choices.toSpliced(Math.max(1, votes), 0, own));
    },
    // One click too far back must not cost the answers to an activity that is under way.
    next: ({ activity }) => (underWay(activity) ? resume : startFirst()),
    aside: ({ activity }) => activity && (underWay(activity) ? startFirst() : resume),
  };
}

// It outlives its view, so that a look at the stage loses nothing that was typed.
const question = el("input", { maxlength: 300, autocomplete: "off" });
const options = el("textarea", { rows: 5, placeholder: [...LETTERS.slice(0, 4)].join("\n") });

export function ownQuestion(projector) {
  function request() {
    const typed = (options.value.trim() || options.placeholder).split("\n");
    return {
      kind: "vote",
      question: question.value.trim() || t("Which is it?"),
      options: typed.filter((option) => option.trim()),
    };
  }
  return {
    nodes: el(
      "div",
      { class: "class-words" },
      el("h2", {}, t("Your own question")),
      el("label", { class: "field" }, t("Question"), question),
      el("label", { class: "field" }, t("Options, one a line"), options),
      el(
        "p",
        { class: "hint" },
        t("Leave both empty to ask aloud. You pick the answer at the end."),
      ),
    ),
    next: () => ({
      label: t("Start the vote"),
      act: () => projector.start({ requests: () => [request()] }),
    }),
  };
}

export function roomControls({ room }) {
  const controls = mountControls(room);
  return {
    nodes: el(
      "div",
      { class: "class-words" },
      el("h2", {}, t("This room")),
      el("p", {}, t("The class sees what students write or draw only once you let it through.")),
      el("div", { class: "row" }, button(t("Open the desk in a second window"), openDesk)),
      controls.node,
    ),
    show: controls.show,
  };
}

export const closed = (projector) => ({
  nodes: el(
    "div",
    { class: "class-words" },
    el("h2", {}, t("No room is open.")),
    el("p", {}, t("A room that is closed, or whose time is up, is deleted with all its answers.")),
  ),
  next: () => ({ label: t("Open a new room"), act: projector.openRoom }),
});
