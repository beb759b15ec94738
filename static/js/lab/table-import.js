// The import step for a table: what was read, and the choices that change it.

import { mountImportStep, question } from "../import-step.js";
import { t } from "../wording.js";

const LABEL_ROLES = [
  ["label", t("Label")],
  ["values", t("Label: number")],
];
const ROLES = [
  ["input", t("Input")],
  ["words", t("Input: words")],
  ["out", t("Leave out")],
  ...LABEL_ROLES,
];

/** The keys of an experiment that say how to read its table, all left to be guessed. */
export const UNREAD = {
  table_format: undefined,
  input_columns: undefined,
  word_columns: undefined,
  label_column: undefined,
  label_kind: undefined,
  classes: undefined,
  products: undefined,
};

/** How a run's table was read, as keys of its experiment. A link holds them, so later readers may guess otherwise. */
export function settledReading({ table }) {
  if (table.doubtful_header) return {};
  const { format, input_columns, word_columns, label_column, label_kind, classes } = table;
  const columns = { input_columns, word_columns, label_column, label_kind, classes };
  return { table_format: format, ...(!table.rivals.length && columns) };
}

function summary({ table, rows, preset, settings, scores, input_names: inputs }) {
  const leftOut = table.columns.length - table.input_columns.length - 1;
  const label = table.columns[table.label_column];
  const held = scores.held_out?.rows;
  const aside = table.rows_set_aside;
  return [
    t("Rows read: {count}.", rows),
    aside > 0 && t("Set aside: {count}.", { count: aside }),
    t("Inputs: {count}.", { count: inputs.length }),
    leftOut > 0 && t("Columns left out: {count}.", { count: leftOut }),
    table.label_kind === "values"
      ? t("Label: “{label}”, a number, so the rule is LMS.", { label })
      : t("Label: “{label}”.", { label }),
    preset === "practical" &&
      (held
        ? t("Trained with the practical preset, and {share}% of the rows held out.", {
            share: Math.round(100 * settings.held_out),
          })
        : t("Trained with the practical preset, and no rows held out.")),
    table.credit,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `onChoose(changes)` gets changes to the experiment. Gives the ways to show a run or a refusal. */
export function mountTableImport(node, onChoose) {
  const showStep = mountImportStep(node);
  const without = (columns, column) => columns?.filter((each) => each !== column);

  const predict = (experiment, column, kind) =>
    onChoose({
      ...UNREAD,
      table_format: experiment.table_format,
      label_column: column,
      label_kind: kind,
      // Inputs that were picked by hand stay so, unless none would be left.
      ...(without(experiment.input_columns, column)?.length > 0 && {
        input_columns: without(experiment.input_columns, column),
        word_columns: without(experiment.word_columns, column),
      }),
    });

  function setRole(table, experiment, column, role) {
    if (role === "label" || role === "values")
      return predict(experiment, column, role === "label" ? "classes" : "values");
    const including = (columns = [], wanted) =>
      [...without(columns, column), ...(wanted ? [column] : [])].sort((a, b) => a - b);
    onChoose({
      input_columns: including(table.input_columns, role !== "out"),
      word_columns: including(table.word_columns, role === "words"),
      label_column: table.label_column,
      products: undefined,
    });
  }

  function file(table, experiment, upload) {
    const roleOf = (at) => {
      if (at === table.label_column) return table.label_kind === "values" ? "values" : "label";
      if (!table.input_columns) return null;
      if (!table.input_columns.includes(at)) return "out";
      return table.word_columns.includes(at) ? "words" : "input";
    };
    return {
      key: "table",
      ...upload,
      format: experiment.sample ? null : table.format,
      onFormat: (change) =>
        onChoose({
          ...(change.delimiter && UNREAD),
          classes: undefined,
          table_format: { ...(!change.delimiter && experiment.table_format), ...change },
        }),
      columns: table.columns,
      rows: table.rows,
      roles: (at) => (at === table.label_column || !table.input_columns ? LABEL_ROLES : ROLES),
      roleOf,
      onRole: (column, role) => setRole(table, experiment, column, role),
      skipped: table.skipped,
    };
  }

  function questions(table, experiment) {
    const { columns, rivals = [], gaps, format, doubtful_header: doubtful } = table;
    const asHeader = (header) => () =>
      onChoose({ table_format: { ...experiment.table_format, skip: format.skip, header } });
    if (doubtful)
      return question(t("Is row {row} a header? It holds numbers.", { row: format.skip + 1 }), [
        [t("Yes, a header"), asHeader(true)],
        [t("No, data"), asHeader(false)],
      ]);
    if (rivals.length)
      return question(
        t("Which column should it predict?"),
        rivals.map((at) => [columns[at], () => predict(experiment, at)]),
        table.label_column !== undefined &&
          t("The run below is for “{label}”.", { label: columns[table.label_column] }),
      );
    if (!gaps) return null;
    const offer = question(
      t("Rows that lack only “{column}”: {count}.", {
        column: columns[gaps.column],
        count: gaps.rows,
      }),
      [
        [
          t("Leave that column out and keep them"),
          () => setRole(table, experiment, gaps.column, "out"),
        ],
      ],
    );
    offer.classList.add("offer");
    return offer;
  }

  return {
    /** `upload` is { encoding, onEncoding } while the table is a file's. */
    show: (run, upload) =>
      showStep(
        run.table && {
          summary: summary(run),
          questions: questions(run.table, run.experiment),
          files: [file(run.table, run.experiment, upload)],
          urgent: Boolean(upload) && run.table.rivals.length > 0,
        },
      ),
    refused(error, experiment, upload) {
      const asks = error.rivals?.length > 0;
      const table = { ...error, label_kind: experiment.label_kind };
      showStep({
        summary: t("This table is not read yet. Check how it was understood."),
        questions: asks && questions(table, experiment),
        files: [error.columns ? file(table, experiment, upload) : { key: "table", ...upload }],
        // The step must not unfold under somebody who is half way through typing a row.
        open: Boolean(upload) && !asks,
        urgent: Boolean(upload),
      });
    },
  };
}
