// The pool of “Teach it”, as the state of the page that learns from it.

import { Refusal } from "../api.js";
import { t } from "../wording.js";

const MOST_DRAWINGS = 2000; // that the pictures page takes

/** { page, state } from the server's pool. Every label needs an example, or is left out. */
export function experimentOf({ labels, side, examples }) {
  const of = (label, held) => examples.filter((each) => each.label === label && each.held === held);
  const taught = [...labels.keys()].filter((label) => of(label, false).length);
  if (taught.length < 2) {
    const message = t("It needs examples of two labels. Let more through at the desk.");
    throw new Refusal({ message, field: "activity" });
  }
  if (!side) {
    const email = ({ label, text, held }) => [labels[label], text, ...(held ? ["test"] : [])];
    return { page: "spam", state: { source: "typed", emails: examples.map(email) } };
  }
  const share = Math.min(1, (MOST_DRAWINGS - 2 * labels.length) / examples.length);
  function drawings(label, held) {
    const all = of(label, held).map(({ pixels }) => pixels);
    return all.slice(0, Math.ceil(share * all.length));
  }
  const classes = taught.map((label) => ({
    name: labels[label],
    pictures: drawings(label, false),
    tests: drawings(label, true),
  }));
  return { page: "pictures", state: { experiment: { drawings: { side, classes } } } };
}
