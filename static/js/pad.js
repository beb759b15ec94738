// A square to draw in, by finger, mouse or keyboard. Its style sheet is pad.css.
//
// A drawing is a string with one digit a pixel, row by row: 0 is paper, and 4 is full ink.

import { announce, el } from "./dom.js";
import { t } from "./wording.js";

export const SMALLEST_SIDE = 5;
export const LARGEST_SIDE = 28;
const FULL = 4;
// Up to this side a pixel is on or off, so that the sums can be checked by hand.
const COARSE = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const blank = (side) => "0".repeat(side * side);
export const isBlank = (drawing) => !/[1-4]/.test(drawing);
export const isDrawing = (drawing, side) =>
  typeof drawing === "string" && drawing.length === side * side && !/[^0-4]/.test(drawing);

/** A drawing's pixels as numbers from 0 to 1. */
export const inkOf = (drawing) => Array.from(drawing, (digit) => digit / FULL);

/** The drawing that is nearest to these numbers from 0 to 1. */
export function drawingOf(ink) {
  const level = (x) => (ink.length <= COARSE ** 2 ? FULL * (x > 0.3) : Math.round(FULL * x));
  return Array.from(ink, level).join("");
}

/** Paint a dot for each value but 0. `colourOf(value)` gives [red, green, blue, alpha]. */
export function paint(canvas, values, colourOf = (ink) => [0, 0, 0, 255 * ink]) {
  const side = (canvas.width = canvas.height = Math.sqrt(values.length));
  const image = new ImageData(side, side);
  values.forEach((value, at) => value && image.data.set(colourOf(value), 4 * at));
  // So small a canvas is painted sooner without the graphics card.
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  return canvas;
}

/** The pixel to which an arrow key leads from pixel `at`, or null for any other key. */
export function afterArrow(key, at, side) {
  if (!(key in ARROWS)) return null;
  const within = (place) => Math.max(0, Math.min(side - 1, place));
  const [across, down] = ARROWS[key];
  return within(Math.floor(at / side) + down) * side + within((at % side) + across);
}

/** Where a pointer is over a node, as [x, y] in pixels of the grid. */
export function pointOn(node, { clientX, clientY }, side) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [(side * (clientX - left)) / width, (side * (clientY - top)) / height];
}

/** The pixel that holds a point, or null if it is outside the grid. */
export const pixelAt = (point, side) =>
  point.every((place) => place >= 0 && place < side)
    ? Math.floor(point[1]) * side + Math.floor(point[0])
    : null;

/** Put a `.cursor` within `node` on a pixel. */
export function placeCursor(node, at, side) {
  node.style.setProperty("--grid", side);
  node.style.setProperty("--column", at % side);
  node.style.setProperty("--row", Math.floor(at / side));
}

/**
 * Gives { node, drawing, show(drawing) }. What is shown decides the size of the grid.
 * `onDraw(drawing)` follows each change, and `onStroke(drawing)` the end of each stroke.
 */
export function createPad({ side, label, onDraw, onStroke }) {
  const canvas = el("canvas", { class: "ink" });
  const keys = t(
    "Arrows move. Space inks or clears a pixel. Shift and arrows draw. Delete clears.",
  );
  const node = el(
    "div",
    { class: "pad", tabindex: 0, role: "application", "aria-label": `${label} ${keys}` },
    canvas,
    el("i", { class: "cursor" }),
  );
  let [pixels, cursor, stroke] = [[], 0, null];
  const drawing = () => pixels.join("");

  function show(given) {
    side = Math.sqrt(given.length);
    if (given.length !== pixels.length) cursor = Math.floor(side / 2) * (side + 1);
    pixels = Array.from(given, Number);
    node.classList.toggle("coarse", side <= COARSE);
    node.classList.toggle("blank", isBlank(given));
    placeCursor(node, cursor, side);
    paint(canvas, inkOf(given));
  }

  function change(edit) {
    const before = drawing();
    edit();
    if (drawing() === before) return;
    show(drawing());
    onDraw?.(drawing());
  }

  function dab([x, y]) {
    if (side <= COARSE) {
      // Only near its middle, or a slanting stroke would fill every pixel whose corner it cuts.
      const [at, off] = [pixelAt([x, y], side), Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5)];
      if (at !== null && (off < 0.5 || at === stroke.first)) pixels[at] = stroke.level;
      return;
    }
    const reach = 0.7 + side / 26;
    pixels.forEach((level, at) => {
      const away = Math.hypot((at % side) + 0.5 - x, Math.floor(at / side) + 0.5 - y);
      const ink = Math.round(FULL * Math.min(1, reach - away + 0.15));
      if (ink > 0) pixels[at] = stroke.level ? Math.max(level, ink) : 0;
    });
  }

  function drawTo(event) {
    const [[x, y], to] = [stroke.last, pointOn(node, event, side)];
    const dabs = Math.ceil(4 * Math.hypot(to[0] - x, to[1] - y)) || 1;
    change(() => {
      for (let n = 1; n <= dabs; n++)
        dab([x + ((to[0] - x) * n) / dabs, y + ((to[1] - y) * n) / dabs]);
    });
    stroke.last = to;
  }

  node.addEventListener("pointerdown", (event) => {
    if (stroke) return;
    const last = pointOn(node, event, side);
    const first = pixelAt(last, side);
    const rubsOut = event.button === 2 || (side <= COARSE && pixels[first] > 0);
    stroke = { pointer: event.pointerId, first, last, level: rubsOut ? 0 : FULL };
    node.setPointerCapture(event.pointerId);
    drawTo(event);
  });
  node.addEventListener(
    "pointermove",
    (event) => event.pointerId === stroke?.pointer && drawTo(event),
  );
  for (const type of ["pointerup", "pointercancel"]) {
    node.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== stroke?.pointer) return;
      stroke = null;
      onStroke?.(drawing());
    });
  }
  // Or a quick stroke would count as a fling, and the browser would swallow the next tap.
  for (const type of ["touchstart", "contextmenu"])
    node.addEventListener(type, (event) => event.preventDefault());

  node.addEventListener("keydown", (event) => {
    const [next, before] = [afterArrow(event.key, cursor, side), drawing()];
    if (next !== null) {
      if (event.shiftKey) change(() => (pixels[cursor] = pixels[next] = FULL));
      placeCursor(node, (cursor = next), side);
    } else if ([" ", "Enter"].includes(event.key))
      change(() => (pixels[cursor] = pixels[cursor] ? 0 : FULL));
    else if (["Delete", "Backspace"].includes(event.key)) change(() => pixels.fill(0));
    else return;
    event.preventDefault();
    const place = { row: Math.floor(cursor / side) + 1, column: (cursor % side) + 1 };
    announce(
      pixels[cursor]
        ? t("Row {row}, column {column}: ink.", place)
        : t("Row {row}, column {column}: blank.", place),
    );
    if (drawing() !== before) onStroke?.(drawing());
  });

  show(blank(side));
  return {
    node,
    get drawing() {
      return drawing();
    },
    /** A stroke that is under way is left alone. */
    show: (given) => stroke || show(given),
  };
}
