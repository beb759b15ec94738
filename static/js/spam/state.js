// The board's state: all that a link holds. docs/spam.md describes it.

import { embedded } from "../dom.js";

// Model-written. Links that name no `emails` mean these, so they must not change.
const TYPED = [
  ["spam", "Click now to win free money"],
  ["ham", "Is the maths test on Monday?"],
  ["spam", "Claim your free prize now"],
  ["ham", "Are you free for lunch on Monday?"],
  ["spam", "Easy money, click to claim"],
  ["ham", "Bring money for the school trip"],
  ["spam", "Click now to win a prize"],
  ["ham", "See you at the school gate"],
  ["spam", "Your prize money is waiting, click now"],
  ["ham", "The trip is after the maths test"],
];

const SOURCES = ["hand", "typed", "inbox", "files", "pasted", "saved", "sms", "spamassassin"];

const isText = (value) => typeof value === "string";
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const orNull = (fits) => (value) => value === null || fits(value);
const isPair = (value) => listOf(isText)(value) && value.length >= 2;

const SHAPES = {
  text: isText,
  weights: listOf(isPair),
  bias: isText,
  source: (value) => SOURCES.includes(value),
  emails: listOf(isPair),
  pasted: isText,
  pasted_as: (value) => value?.constructor === Object,
  switches: listOf(isText),
  words: orNull(isText),
  epochs: isText,
  held_out: isText,
  seed: isText,
  threshold: Number.isFinite,
  corrections: listOf(isPair),
  original: orNull(isText),
};

const { example } = embedded("spam-setup");

const OPENING = {
  ...example,
  text: "free money",
  source: "hand",
  emails: TYPED,
  pasted: "",
  pasted_as: {},
  switches: [],
  words: null,
  threshold: 0,
  corrections: [],
  original: null,
};

/** A whole state from the keys that were given. It throws if one of them has the wrong shape. */
export function wholeState(given) {
  for (const [key, fits] of Object.entries(SHAPES))
    if (key in given && !fits(given[key])) throw new TypeError(`The state has a bad “${key}”.`);
  // Someone who types a few emails expects it to learn from them all.
  return { ...OPENING, ...(given.source === "typed" && { held_out: "0" }), ...given };
}

export const learns = ({ source }) => source !== "hand" && source !== "saved";
