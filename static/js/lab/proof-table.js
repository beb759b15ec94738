// The proof that no weights exist: constraints that add up to something false.

import { el } from "../dom.js";
import { line, rowHead } from "../tables.js";
import { t } from "../wording.js";

export function proofTable({ lines, total }) {
  const constraint = ({ reason, times, inequality }) => line([rowHead(reason), times, inequality]);
  return el(
    "table",
    { class: "proof" },
    el("tbody", {}, lines.map(constraint)),
    el("tfoot", {}, constraint({ reason: t("Added up: false"), inequality: total })),
  );
}
