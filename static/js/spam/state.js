// The board's state: all that a link holds. docs/spam.md describes it.

import { embedded } from "../dom.js";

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

const isText = (value) => typeof value === "string";
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const orNull = (fits) => (value) => value === null || fits(value);
const isPair = (value) => listOf(isText)(value) && value.length >= 2;

const SHAPES = {
  text: isText,
  weights: listOf(isPair),
  bias: isText,
  source: isText,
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

const defaults = () => ({
  ...embedded("spam-setup").example,
  text: "free money",
  source: "hand",
  emails: structuredClone(TYPED),
  pasted: "",
  pasted_as: {},
  switches: [],
  words: null,
  threshold: 0,
  corrections: [],
  original: null,
});

/** A whole state from the keys that were given. It throws if one of them is not ours. */
export function wholeState(given) {
  for (const [key, value] of Object.entries(given ?? {})) {
    if (!Object.hasOwn(SHAPES, key) || !SHAPES[key](value))
      throw new TypeError(`The state has a bad “${key}”.`);
  }
  return { ...defaults(), ...structuredClone(given) };
}

/** Only what differs from the opening example, which keeps links short. */
export function shortState(state) {
  const usual = defaults();
  return Object.fromEntries(
    Object.entries(state).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]),
    ),
  );
}
