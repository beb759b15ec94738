// “Teach it” on the projector: the pool as it is let through, and then off to the stage with it.

import { el, fill } from "../../dom.js";
import { remember } from "../../storage.js";
import { whenChanged } from "../../when-changed.js";
import { t, tn } from "../../wording.js";
import { exampleOf } from "../parts.js";
import { experimentOf } from "../pool.js";
import { heldBack, tally, toTheDesk } from "./tally.js";

export function teach(projector, { id, labels, side }) {
  const { room, page } = projector;
  const [pool, foot] = [el("div", { class: "class-pool" }), el("div", { class: "class-foot" })];
  pool.classList.toggle("drawings", Boolean(side));
  pool.classList.toggle("many", labels.length > 4);

  /** A column shows only the examples that fit in it whole. */
  function dropWhatSpills() {
    for (const list of pool.querySelectorAll("ul"))
      while (list.children.length > 1 && list.scrollHeight > list.clientHeight + 1)
        list.lastChild.remove();
  }

  function draw(results) {
    const { examples, counts, held_out: held } = results;
    const column = (name, label) =>
      el(
        "section",
        {},
        el("h3", {}, t("{name}: {count}", { name, count: counts[label] })),
        el(
          "ul",
          {},
          examples
            .filter((example) => example.label === label)
            .map((example) => el("li", {}, exampleOf(example, name))),
        ),
      );
    fill(pool, labels.map(column));
    const test = tn(
      "{count} example is held out, to test it on.",
      "{count} examples are held out, to test it on.",
      held,
    );
    fill(foot, tally(results), heldBack(results) || (held > 0 && el("p", { class: "hint" }, test)));
    dropWhatSpills();
  }

  async function learn() {
    const { page: name, state } = experimentOf(await room.ask(`/pool?activity=${id}`));
    await room.turnTo("shown");
    projector.turnTo("lobby");
    projector.leave();
    remember("sessionStorage", "class", ""); // the page may be gone before the dialog has closed
    await page.goTo(name, state, 0);
  }

  const title = side
    ? t("Draw a picture, and say what it is.")
    : t("Write an email, and say what it is.");
  return {
    nodes: el("div", { class: "class-words" }, el("h2", {}, title), pool, foot),
    show: whenChanged(draw),
    next: () => ({ label: t("Learn from these"), act: learn }),
    aside: toTheDesk,
  };
}
