// Editing a two-input table on its chart: tap to add a point, tap one to relabel it, drag to move it.

import { el, fill } from "../dom.js";
import { ONLY_A_TABLE } from "./table-editor.js";

const REACH = { mouse: 9, touch: 18 };
const TAP_PIXELS = 5;

const tabless = (cell) => cell.replaceAll(/\s+/g, " ");

export function points(lab) {
  const chart = lab.$("[data-chart=boundary]");
  const brush = el("select");
  const tools = el(
    "label",
    { class: "row brushes tucked", "data-part": "editing" },
    "Tap to add a",
    brush,
    "or to relabel. Drag to move.",
  );
  chart.after(tools);
  let editable = false;
  let held = null;

  const frame = () => chart.querySelector(".nsewdrag")?.getBoundingClientRect();
  const ranges = () =>
    ["xaxis", "yaxis"].map((axis) => lab.run.figures.boundary.layout[axis].range);
  // Edits build on the run's rows, so they wait while the text is ahead of it.
  const ready = () => editable && frame() && lab.run.experiment === lab.state.experiment;

  /** A place on the screen as the text of two numbers, no finer than the eye can aim. */
  function valuesAt({ clientX, clientY }) {
    const { left, bottom, width, height } = frame();
    const shares = [(clientX - left) / width, (bottom - clientY) / height];
    return ranges().map(([low, high], axis) => {
      const places = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(high - low))));
      return (low + shares[axis] * (high - low)).toFixed(places);
    });
  }

  function rowNear({ clientX, clientY }, reach) {
    const { left, bottom, width, height } = frame();
    const [[x0, x1], [y0, y1]] = ranges();
    let nearest = { row: null, distance: reach };
    for (const { x, y, customdata } of lab.run.figures.boundary.data) {
      customdata.forEach((number, at) => {
        const distance = Math.hypot(
          left + ((x[at] - x0) / (x1 - x0)) * width - clientX,
          bottom - ((y[at] - y0) / (y1 - y0)) * height - clientY,
        );
        if (distance <= nearest.distance) nearest = { row: number - 1, distance };
      });
    }
    return nearest.row;
  }

  function write(row, { values, label }) {
    const { grid, columns, has_header, input_columns, label_column, classes } = lab.run.table;
    const place = lab.run.table.grid_rows[row] ?? grid.length; // rows set aside stay in the text
    const cells = [...(grid[place] ?? columns.map(() => ""))];
    values?.forEach((value, axis) => (cells[input_columns[axis]] = value));
    if (label !== undefined) cells[label_column] = label;
    const lines = [...(has_header ? [columns] : []), ...grid.toSpliced(place, 1, cells)];
    lab.edit({
      ...ONLY_A_TABLE,
      input_columns,
      label_column,
      label_kind: "classes",
      classes: classes.length > 1 ? classes : undefined,
      table_format: { delimiter: "\t", skip: 0, header: has_header, decimal: "." },
      table: lines.map((line) => line.map(tabless).join("\t")).join("\n"),
    });
  }

  function relabel(row) {
    const labels = [...brush.options].map((option) => option.value);
    const { targets } = lab.run.rows;
    const now = labels.length > 2 ? targets.findIndex((column) => column[row]) : targets[0][row];
    write(row, { label: labels[(now + 1) % labels.length] });
  }

  function release() {
    held?.ghost.remove();
    held = null;
  }

  // Only a finger that lands on a point gives up scrolling.
  chart.addEventListener(
    "touchstart",
    (event) => {
      if (ready() && rowNear(event.touches[0], REACH.touch) !== null) event.preventDefault();
    },
    { passive: false },
  );

  chart.addEventListener("pointerdown", (event) => {
    if (!ready() || event.button || !event.target.matches(".nsewdrag")) return;
    held = {
      from: event,
      row: rowNear(event, REACH[event.pointerType] ?? REACH.touch),
      ghost: el("div", { class: "dragged" }),
    };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (held?.row == null) return;
    const { left, top } = chart.getBoundingClientRect();
    Object.assign(held.ghost.style, { left: `${clientX - left}px`, top: `${clientY - top}px` });
    chart.append(held.ghost);
  });
  addEventListener("pointercancel", release);
  addEventListener("pointerup", (event) => {
    if (!held) return;
    const { from, row } = held;
    const tapped =
      Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) <= TAP_PIXELS;
    release();
    if (row === null && tapped) write(null, { values: valuesAt(event), label: brush.value });
    else if (tapped) relabel(row);
    else if (row !== null) write(row, { values: valuesAt(event) });
  });

  return {
    report({ table, input_names: names, rows }) {
      editable =
        Boolean(table?.grid?.length) &&
        table.classes.length > 0 &&
        names.length === 2 &&
        rows.count === rows.inputs.length;
      tools.hidden = !editable;
      chart.classList.toggle("editable", editable);
      if (!editable) return;
      // A table with one class is offered the other, on the side that the server left free.
      const labels =
        table.classes.length > 1
          ? table.classes
          : ["0", "1"].with(rows.targets[0][0], table.classes[0]);
      const chosen = brush.value;
      fill(
        brush,
        labels.map((name) => el("option", { value: name, selected: name === chosen }, name)),
      );
    },
  };
}
