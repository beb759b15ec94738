// What the server read from each file, and the choice of a table's columns.

import { el, fill, say } from "../dom.js";
import { counted, whole } from "../wording.js";
import { excerpt, tag } from "./text.js";

const FILES_SHOWN = 20;

function columnChooser(
  { name, columns, label_column: label = null, text_columns: texts = [] },
  onChoose,
) {
  const title = (column, place) => column || `Column ${place + 1}`;
  const labels = el(
    "select",
    {},
    el("option", { value: "" }, "Automatic"),
    columns.map((column, place) =>
      el("option", { value: place, selected: place === label }, title(column, place)),
    ),
  );
  const boxes = columns.map((_, place) =>
    el("input", { type: "checkbox", checked: texts.includes(place) }),
  );
  const onclick = () => {
    const chosen = boxes.flatMap((box, place) => (box.checked ? [place] : []));
    onChoose(name, {
      label_column: labels.value ? Number(labels.value) : null,
      text_columns: chosen.length ? chosen : null,
    });
  };
  return el(
    "div",
    { class: "columns" },
    el("label", { class: "field" }, "Label column", labels),
    el(
      "fieldset",
      {},
      el("legend", {}, "Text columns"),
      boxes.map((box, place) => el("label", { class: "check" }, box, title(columns[place], place))),
    ),
    el("button", { type: "button", onclick }, "Use these columns"),
  );
}

const skipped = ({ reason, count, examples }) =>
  el(
    "p",
    { class: "hint" },
    `Left out ${whole(count)}: ${reason} (${examples.join(", ")}${count > examples.length ? ", …" : ""})`,
  );

export function mountReading(root, onChoose) {
  const part = (name) => root.querySelector(`#spam-${name}`);

  const file = (report, changeable) =>
    el(
      "div",
      {},
      el("h3", {}, `${report.name}: ${whole(report.spam)} spam, ${whole(report.ham)} ham`),
      changeable && report.columns.length > 0 && columnChooser(report, onChoose),
      report.skipped.map(skipped),
      el(
        "ul",
        { class: "lines", "aria-label": "First rows" },
        report.first_rows.map(([label, text]) => el("li", {}, tag(label), excerpt(text))),
      ),
    );

  /** Show a training's files, or nothing for null. Only the visitor's own have columns to choose. */
  function show(training, changeable) {
    fill(part("columns"));
    say(
      part("counts"),
      training && `Read ${whole(training.read.spam)} spam and ${whole(training.read.ham)} ham.`,
    );
    if (!training) return;
    const { files, trained_on: learned, duplicates } = training;
    const listed = files.filter((report, place) => place < FILES_SHOWN || report.skipped.length);
    fill(
      part("read"),
      el(
        "p",
        {},
        `Learned from ${counted(learned, "email")}. Set aside ${counted(duplicates, "duplicate")}, so that no email is on both sides.`,
      ),
      listed.map((report) => file(report, changeable)),
      files.length > listed.length &&
        el(
          "p",
          { class: "hint" },
          `And ${counted(files.length - listed.length, "more file")}, with nothing left out.`,
        ),
    );
  }

  /** A refusal that names a table's columns can be cured by choosing among them. */
  function offerColumns({ file: name, columns }) {
    say(part("counts"), null);
    fill(part("columns"), columns && columnChooser({ name, columns }, onChoose));
  }

  return { show, offerColumns };
}
