// The parts of a table.

import { el } from "./dom.js";

const isCell = (content) => content instanceof HTMLTableCellElement;

export const columnHead = (text, attributes) => el("th", { scope: "col", ...attributes }, text);
export const rowHead = (text, attributes) => el("th", { scope: "row", ...attributes }, text);

/** A line of a table. Whatever is not a cell already is put in one. */
export const line = (cells, attributes = {}) =>
  el(
    "tr",
    attributes,
    cells.map((cell) => (isCell(cell) ? cell : el("td", {}, cell))),
  );

export const headLine = (titles) =>
  line(titles.map((title) => (isCell(title) ? title : columnHead(title))));

/** A table's head and body. */
export const sections = (titles, lines) => [
  el("thead", {}, headLine(titles)),
  el("tbody", {}, lines),
];
