// Looking after a room: lock it, pair a phone, take its results away, and close it.

import { download, el, fill } from "../dom.js";
import { writeFile } from "../link.js";
import { t } from "../wording.js";
import { button } from "./parts.js";
import { experimentOf } from "./pool.js";

const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" }).format;

/** Gives { node, show() }. */
export function mountControls(room) {
  const does = (text, work, attributes) => button(text, () => room.act(work), attributes);
  const lock = does(t("Lock the room"), () => room.ask("/lock", { locked: !room.results.locked }));
  const [pools, life] = [el("span", { class: "class-pools" }), el("p", { class: "hint" })];
  const number = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    size: 9,
    required: true,
  });
  const paired = el("span", { role: "status", class: "good" });

  async function savePool(activity) {
    const { page, state } = experimentOf(await room.ask(`/pool?activity=${activity}`));
    download("class-pool.json", new Blob([writeFile(page, state, 0)]));
  }
  const saveResults = async () => download("class-results.csv", await room.ask("/results.csv"));

  function pair(event) {
    event.preventDefault();
    room.act(async () => {
      paired.textContent = "";
      await room.ask("/pair", { number: number.value });
      [number.value, paired.textContent] = ["", t("Paired.")];
    });
  }

  function askToClose(asking) {
    [close.hidden, sure.hidden] = [asking, !asking];
    (asking ? sure.lastChild : close).focus();
  }
  const close = button(t("Close the room"), () => askToClose(true));
  const sure = el(
    "div",
    { class: "row", hidden: true },
    does(t("Delete it, with every answer"), () => room.ask("", null, "DELETE"), {
      class: "mistake",
    }),
    button(t("Keep it"), () => askToClose(false)),
  );

  const node = el(
    "div",
    { class: "class-controls" },
    el(
      "form",
      { onsubmit: pair },
      el("p", {}, t("To use your own phone, join on it and open “I am the teacher”.")),
      el(
        "div",
        { class: "row" },
        el("label", {}, t("Its number"), " ", number),
        el("button", {}, t("Pair")),
        paired,
      ),
    ),
    el("div", { class: "row" }, does(t("Results as CSV"), saveResults), pools),
    el("div", { class: "row" }, lock, close, sure),
    life,
  );

  function show() {
    const { locked, expires, pools: gathered } = room.results;
    lock.textContent = locked ? t("Unlock the room") : t("Lock the room");
    life.textContent = t("The room is deleted at {time}.", { time: clock(1000 * expires) });
    if (pools.children.length === gathered.length) return;
    const name = (at) =>
      gathered.length > 1 ? t("Pool {number} as a file", { number: at + 1 }) : t("Pool as a file");
    fill(
      pools,
      gathered.map((activity, at) => does(name(at), () => savePool(activity))),
    );
  }
  return { node, show };
}
