// A chart's twin: the same numbers as tables, for keyboards and screen readers.

import { byId, el, fill } from "./dom.js";
import { line, sections } from "./tables.js";
import { signed, t } from "./wording.js";

const MOST_ROWS = 200;

// Labels come escaped for Plotly. A parsed document runs nothing and loads nothing.
const plain = (label) => new DOMParser().parseFromString(label, "text/html").body.textContent;

const cell = (value) =>
  typeof value === "number" ? signed(Number(value.toPrecision(6))) : plain(value ?? "");

function table(trace, layout) {
  const axes = ["x", "y"];
  const title = (axis) => plain(layout[`${axis}axis`]?.title?.text ?? axis);
  const column = (axis) => (axis === "y" && trace.orientation === "h" && trace.text) || trace[axis];
  const rows = trace.x
    .slice(0, MOST_ROWS)
    .map((_, row) => line(axes.map((axis) => cell(column(axis)[row]))));
  const name = plain(trace.name);
  const cut = trace.x.length > MOST_ROWS;
  return el(
    "table",
    {},
    el("caption", {}, cut ? t("{name} (the first {count})", { name, count: MOST_ROWS }) : name),
    sections(axes.map(title), rows),
  );
}

/** Each trace that has a name becomes a table. */
export function showTable({ data, layout }) {
  const traces = data.filter((trace) => trace.name && trace.x?.length);
  fill(
    byId("chart-table-body"),
    el("p", {}, layout.meta.summary),
    traces.map((trace) => table(trace, layout)),
  );
  byId("chart-table").showModal();
}
