// Pictures and weights as squares of pixels.

import { el, svg } from "../dom.js";
import { inkOf, paint } from "../pad.js";
import { rounded } from "../wording.js";

const NUMBERED_SIDE = 7;
const OUTLINED_INK = 0.4;
const FADED = 0.08; // the weights that lie under no ink

const style = getComputedStyle(document.documentElement);
const [ON, OFF] = ["--on", "--off"].map((name) =>
  style
    .getPropertyValue(name)
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16)),
);
const decoded = new WeakMap();

function bytes(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** A picture from the server, as inputs from 0 to 1. */
export const inputsOf = (picture, run) => Array.from(bytes(picture), (byte) => byte / run.full);

export function weightsOf(image) {
  if (!decoded.has(image)) {
    const shares = new Float32Array(bytes(image.shares).buffer);
    decoded.set(
      image,
      Array.from(shares, (share) => share * image.largest),
    );
  }
  return decoded.get(image);
}

export const shownWeight = (image, at) => image.shown?.[at] ?? rounded(weightsOf(image)[at]);
export const shownProduct = (image, at, x) =>
  x === 1 ? shownWeight(image, at) : rounded(x * weightsOf(image)[at]);

/** The class that an output speaks for. Of two classes with one output, it is the second. */
export const classOfOutput = (run, output) => output + run.classes.length - run.start.length;

/** Two classes have the colours of the weights that speak for them. */
export const toneOf = (label, classes) => (classes.length === 2 ? ["off", "on"][label] : null);

const square = (...layers) => el("span", { class: "pixels" }, layers);

function numbers(values, shown) {
  if (values.length > NUMBERED_SIDE ** 2) return null;
  const cells = values.map((value, at) => el("span", {}, value ? shown(at) : ""));
  const longest = Math.max(...cells.map(({ textContent }) => textContent.length));
  const kind = longest > 2 || values.length > 25 ? "cell-numbers long" : "cell-numbers";
  return el("span", { class: kind, style: `--digits: ${longest}` }, cells);
}

/** A line around the ink, so that the weights under it can still be seen. */
function outline(ink) {
  const side = Math.sqrt(ink.length);
  const inked = (x, y) => x >= 0 && x < side && ink[y * side + x] > OUTLINED_INK;
  let d = "";
  for (let y = 0; y <= side; y++)
    for (let x = 0; x <= side; x++) {
      if (inked(x, y) !== inked(x, y - 1)) d += `M${x} ${y}h1`;
      if (inked(x, y) !== inked(x - 1, y)) d += `M${x} ${y}v1`;
    }
  return svg("svg", { viewBox: `0 0 ${side} ${side}` }, svg("path", { d }));
}

export const inkSquare = (ink, { numbered } = {}) =>
  square(
    paint(el("canvas", { class: "ink" }), ink),
    numbered &&
      el(
        "span",
        { class: "on-ink" },
        numbers(ink, (at) => rounded(ink[at])),
      ),
  );

export const drawingSquare = (drawing) => inkSquare(inkOf(drawing));

/** Positive values are orange and negative ones blue. `scale` is the size that gets full colour. */
export function signedSquare(values, scale, { shown = (at) => rounded(values[at]), under } = {}) {
  const strongest = values.length > NUMBERED_SIDE ** 2 ? 255 : 170; // numbers must stay readable
  const colourOf = (value) => {
    const [red, green, blue] = value > 0 ? ON : OFF;
    return [red, green, blue, strongest * Math.min(1, Math.abs(value) / scale) ** 0.75];
  };
  return square(
    paint(el("canvas"), values, colourOf),
    under && outline(under),
    numbers(values, shown),
  );
}

/** Weights, perhaps `under` a picture. */
export const weightSquare = (image, scale, under) =>
  signedSquare(weightsOf(image), scale, { under, shown: (at) => shownWeight(image, at) });

/** The picture laid over the weights: only what lies under its ink counts. */
export function productSquare(image, scale, ink) {
  const lit = weightsOf(image).map((w, at) => w * Math.max(ink[at], FADED));
  const shown = (at) => (ink[at] ? shownProduct(image, at, ink[at]) : "");
  return signedSquare(lit, scale, { under: ink, shown });
}
