// How the pages write words and numbers. Every sentence is one whole message with named blanks,
// and goes through `t` or `tn`, so that a catalogue can translate it.

// Making a format costs far more than using one, and a step writes many numbers.
export const whole = new Intl.NumberFormat("en-GB").format;
const fewDigits = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 4 }).format;

export const signed = (number) => String(number).replaceAll("-", "−");
export const rounded = (number) => signed(fewDigits(number || 0));
export const percent = (part, all) => (all ? `${((100 * part) / all).toFixed(1)}%` : "–");
export const vector = (shown) => `(${shown.join(", ")})`;

/** t("Step {step} of {total}", { step: 3, total: 40 }). If a blank is a node, it gives a list. */
export function t(message, blanks = {}) {
  const filled = (value) => (Number.isInteger(value) ? whole(value) : value);
  const parts = message
    .split(/\{(\w+)\}/)
    .map((part, at) => (at % 2 ? filled(blanks[part]) : part));
  return parts.some((part) => part instanceof Node) ? parts : parts.join("");
}

/** tn("{count} word", "{count} words", 3) */
export const tn = (one, many, count, blanks = {}) =>
  t(count === 1 ? one : many, { count, ...blanks });
