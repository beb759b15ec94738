// Editing a table of two inputs on the plane: add, relabel, move and remove its points.

import { el, fill } from "../dom.js";
import { TWO_COLOURS, swatch } from "../picture/marks.js";
import { t } from "../wording.js";
import { toGrain } from "./by-hand.js";
import { ONLY_A_TABLE } from "./table-editor.js";

const MOST_BRUSHES = 6;
const GRAIN_PIXELS = 12;
const ERASER = -1;

const tabless = (cell) => cell.replaceAll(/\s+/g, " ");

export function points(lab) {
  const [toggle, brushes] = [lab.$("[data-edit-points]"), lab.$("[data-brushes]")];
  // The table as lists of cells. Quick edits build on each other here, ahead of the server.
  let sheet = null; // { table, lines, lineOf, classes, text }
  let brush = 1;

  const ready = () => sheet && (lab.upToDate || sheet.text === lab.state.experiment.table);

  function cellsAt(pixel) {
    const { frame, rows } = lab.plane.layout;
    const [here, nearby] = [pixel, pixel.map((at) => at + GRAIN_PIXELS)].map((each) =>
      rows.givenAt(frame.value(each)),
    );
    return here.map((value, axis) => toGrain(value, Math.abs(nearby[axis] - value)));
  }

  function write(changes = {}, options = {}) {
    const { columns, has_header: header, input_columns, label_column } = sheet.table;
    const lines = [...(header ? [columns] : []), ...sheet.lines];
    // Tabs need no quoting, so they stand in for commas wherever those would.
    const commas =
      sheet.table.format.delimiter === "," && !lines.flat().some((cell) => /[,"]/.test(cell));
    sheet.text = lines.map((line) => line.map(tabless).join(commas ? ", " : "\t")).join("\n");
    const reading = {
      input_columns,
      label_column,
      label_kind: "classes",
      classes: sheet.classes,
      table_format: { delimiter: commas ? "," : "\t", skip: 0, header, decimal: "." },
    };
    const guessed = Object.keys(reading).filter((key) => key !== "classes");
    lab.edit(
      { ...ONLY_A_TABLE, ...reading, table: sheet.text, ...changes },
      { also: { guessed }, ...options },
    );
    lab.plane.keepView();
  }

  function place(line, pixel) {
    const cells = cellsAt(pixel);
    const moved = cells.some((cell, axis) => line[sheet.table.input_columns[axis]] !== cell);
    cells.forEach((cell, axis) => (line[sheet.table.input_columns[axis]] = cell));
    return moved && cells;
  }

  /** A third class has an output of its own, so the weights for one no longer fit. */
  function addClass() {
    const name = [..."ABCDEFG"].find(
      (letter, at) => at >= sheet.classes.length && !sheet.classes.includes(letter),
    );
    brush = sheet.classes.push(name ?? String(Date.now())) - 1;
    const competes = ["perceptron", "mistake"].includes(lab.run.settings.rule);
    write({ weights: undefined, bias: undefined, ...(competes && { multiclass: "joint" }) });
  }

  lab.points = {
    get possible() {
      return Boolean(sheet);
    },
    get editing() {
      return Boolean(sheet && lab.state.editing);
    },
    /** On nothing it adds a point. A point takes the brush's class, or if it has that, the next. */
    tap(row, pixel) {
      if (brush === ERASER) return lab.points.remove(row);
      if (!ready()) return;
      const { classes, table, lines, lineOf } = sheet;
      const line = lineOf[row] ?? table.columns.map(() => "");
      if (!lineOf[row]) place(lines[lines.push(line) - 1], pixel);
      const has = line[table.label_column].toLowerCase() === classes[brush].toLowerCase();
      line[table.label_column] = classes[has ? (brush + 1) % classes.length : brush];
      write();
    },
    move(row, pixel, gesture) {
      const cells = ready() && place(sheet.lineOf[row], pixel);
      if (!cells) return;
      write({}, { gesture });
      lab.plane.tryOut({ row, place: lab.plane.layout.rows.placeOf(cells.map(Number)) });
    },
    remove(row) {
      if (!ready() || !sheet.lineOf[row] || sheet.lineOf.length < 2) return;
      sheet.lines = sheet.lines.filter((line) => line !== sheet.lineOf[row]);
      write();
    },
  };

  function showBrushes() {
    const { editing } = lab.points;
    toggle.hidden = !sheet;
    toggle.setAttribute("aria-pressed", editing);
    lab.root.toggleAttribute("data-editing", editing);
    const focused = [...brushes.children].indexOf(document.activeElement);
    if (!editing) return fill(brushes);
    const colours = sheet.classes.length > 2 ? lab.run.colours : TWO_COLOURS;
    const button = (kind, ...content) => {
      const onclick = () => {
        brush = kind;
        showBrushes();
      };
      return el(
        "button",
        { type: "button", "aria-pressed": String(kind === brush), onclick },
        content,
      );
    };
    const another = { type: "button", "data-once": true, onclick: () => ready() && addClass() };
    fill(
      brushes,
      sheet.classes.map((name, kind) => button(kind, swatch(kind, colours), name)),
      sheet.classes.length < MOST_BRUSHES && el("button", another, t("New class")),
      button(ERASER, t("Remove")),
    );
    brushes.children[focused]?.focus();
  }

  toggle.addEventListener("click", () => lab.look({ editing: !lab.state.editing || undefined }));

  return {
    report({ table, rows, picture }) {
      const editable = lab.canEdit && table?.grid?.length > 0 && picture.kind === "plane";
      if (!editable || rows.count > picture.rows.length) sheet = null;
      else if (sheet?.table !== table) {
        const lines = table.grid.map((line) => [...line]); // rows set aside stay in the text
        // A table with one class is offered the other, on the side that the server left free.
        const [only, ...others] = table.classes;
        const classes = others.length
          ? [...table.classes]
          : ["0", "1"].with(rows.targets[0][0], only);
        sheet = { table, lines, classes, lineOf: table.grid_rows.map((at) => lines[at]) };
        brush = Math.min(brush, classes.length - 1);
      }
      showBrushes();
    },
  };
}
