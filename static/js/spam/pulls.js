// The sum as a picture: each word's term is a bar that pulls towards ham or towards spam.

import { el, fill } from "../dom.js";
import { signed, t, tn } from "../wording.js";
import { coloured } from "./text.js";

const LONG_NUMBER = 5; // characters

/** The size of a number as the server writes it, which may be a fraction. */
function sizeOf(number) {
  const [top, bottom = 1] = number.split("/");
  return top / bottom || 0;
}

const cell = (kind, ...content) => el("span", { role: "cell", class: kind }, content);
const heading = (kind, ...content) => el("span", { role: "columnheader", class: kind }, content);

/**
 * Draw { terms, others, rest, sum }. With `nudged`, an arrow takes each bar to where the update puts
 * it. With `asking` the sum is kept back.
 */
export function drawPulls(node, email, { threshold = "0", nudged = false, asking = false } = {}) {
  const { terms, others, rest, sum, new_sum: newSum } = email;
  const rows = [
    ...terms.map((term) => ({ ...term, to: term.new_product })),
    others > 0 && { word: tn("{count} other", "{count} others", others), product: rest },
    !asking && { word: t("Sum"), product: sum, to: newSum, total: true },
  ].filter(Boolean);
  const numbers = [threshold, ...rows.flatMap(({ product, to }) => [product, nudged && to])];
  const reach = 1.08 * Math.max(2, ...numbers.filter(Boolean).map((n) => Math.abs(sizeOf(n))));
  const place = (number) => 50 + (50 * sizeOf(number)) / reach;

  function span(kind, from, to) {
    const [start, end] = [place(from), place(to)];
    const style = `left: ${Math.min(start, end)}%; width: ${Math.abs(end - start)}%`;
    return el("i", { class: `${kind} ${end > start ? "up" : "down"}`, style });
  }

  const row = ({ word, weight, value, product, to, new_weight: newWeight, total }) =>
    el(
      "div",
      { role: "row", class: total && "total" },
      el("span", { role: "rowheader", class: "word" }, word),
      cell("factors", weight && `${signed(weight)} × ${value} =`),
      cell("term", coloured(product)),
      el(
        "span",
        // The sum is spam beyond the threshold, which need not be 0.
        { role: "cell", class: "track", style: total && `--edge-at: ${place(threshold)}%` },
        span("bar", "0", product),
        nudged && to && to !== product && span("arrow", product, to),
      ),
      cell("moved", nudged && newWeight && newWeight !== weight && signed(newWeight)),
    );

  const head = el(
    "div",
    { role: "row", class: "head" },
    heading("word", el("span", { class: "unseen" }, t("word"))),
    heading("factors", t("weight × input")),
    heading("term", el("span", { class: "unseen" }, t("term"))),
    heading("track", el("b", { class: "off" }, t("← ham")), el("b", { class: "on" }, t("spam →"))),
    heading("moved", el("span", { class: !nudged && "unseen" }, t("new weight"))),
  );
  node.classList.toggle(
    "fine",
    rows.some(({ product }) => product.length > LONG_NUMBER),
  );
  fill(node, head, rows.map(row));
}
