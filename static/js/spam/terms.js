// The typed email's sum in full: a table of its terms, and their addition.

import { el, fill, say } from "../dom.js";
import { line, rowHead } from "../tables.js";
import { signed, t, tn } from "../wording.js";
import { addition, coloured, leadingTerms } from "./text.js";

const TERMS_SHOWN = 60;
const UNKNOWN_SHOWN = 30;

function termRow({ word, count, value, weight, product }, minor) {
  const times = el("td", { class: "aside" }, count);
  const cells = [rowHead(word, { class: "text" }), times, value, signed(weight), coloured(product)];
  return line(cells, { class: minor && "aside" });
}

export function mountTerms(root) {
  const part = (name) => root.querySelector(`#spam-${name}`);

  function showTerms({ terms, order, leading, rest }, most) {
    const listed = order.filter((place, at) => at < most || leading.includes(place));
    const others = terms.length - leading.length;
    const title = tn("{count} other word", "{count} other words", others);
    fill(
      part("terms").tBodies[0],
      listed.map((place) => termRow(terms[place], !leading.includes(place))),
      others > 0 &&
        line([rowHead(title, { class: "text", colspan: 3 }), coloured(rest)], { class: "others" }),
    );
    const count = order.length;
    say(part("all-terms"), listed.length < count ? t("Show all {count} terms", { count }) : null);
  }

  /** Show a judgement, or with null take down one that no longer holds. */
  return function show(judgement) {
    const { unknown = [] } = judgement ?? {};
    const words = [...unknown.slice(0, UNKNOWN_SHOWN), ...(unknown[UNKNOWN_SHOWN] ? ["…"] : [])];
    const uncounted = t("No weight, so not counted: {words}", { words: words.join(" ") });
    say(part("unknown"), words.length ? uncounted : null);
    fill(part("formula"), judgement && ["w·x = ", addition(leadingTerms(judgement))]);
    part("all-terms").onclick = () => showTerms(judgement, Infinity);
    if (judgement) return showTerms(judgement, TERMS_SHOWN);
    part("terms").tBodies[0].replaceChildren();
    part("all-terms").hidden = true;
  };
}
