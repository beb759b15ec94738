// How the pages write numbers.

// Making a format costs far more than using one, and a step writes many numbers.
export const whole = new Intl.NumberFormat("en-GB").format;
export const signed = (number) => String(number).replaceAll("-", "−");
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (part, all) => (all ? `${((100 * part) / all).toFixed(1)}%` : "none");
