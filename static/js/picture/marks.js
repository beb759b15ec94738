// What the pictures are drawn with. A class always has both a colour and a shape.

import { svg } from "../dom.js";
import { label } from "./axes.js";
import { outline, polyline } from "./regions.js";

const SHAPES = [
  (x, y, r) => `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}Z`,
  (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`,
  (x, y, r) => `M${x} ${y - 1.2 * r}l${1.15 * r} ${2 * r}h${-2.3 * r}Z`,
  (x, y, r) =>
    `M${x} ${y - 1.25 * r}l${1.25 * r} ${1.25 * r}L${x} ${y + 1.25 * r}L${x - 1.25 * r} ${y}Z`,
];

/** Of two classes, the second fires. More have the colours of their outputs. */
export const TWO_COLOURS = ["var(--off)", "var(--on)"];

export const dotSize = (count, em) =>
  em * (count <= 16 ? 0.68 : count <= 60 ? 0.48 : count <= 300 ? 0.3 : 0.18);

/** `dots` are { at, kind, size, held? }. One path a class is far quicker than one node a dot. */
export function drawDots(dots, colours) {
  const paths = new Map();
  for (const { at, kind, size, held } of dots) {
    const key = 2 * kind + Number(Boolean(held));
    paths.set(key, (paths.get(key) ?? "") + SHAPES[kind % SHAPES.length](...at, size));
  }
  return [...paths].map(([key, d]) =>
    svg("path", { d, class: key % 2 ? "dots held" : "dots", style: `color: ${colours[key >> 1]}` }),
  );
}

/** A class's shape in a line of text. */
export const swatch = (kind, colours) =>
  svg(
    "svg",
    { class: "swatch", viewBox: "-13 -13 26 26", "aria-hidden": "true" },
    drawDots([{ at: [0, 0], kind, size: 10 }], colours),
  );

/** A cross beside each of these dots. */
export function drawCrosses(dots) {
  const cross = ({ at: [x, y], size }) => {
    const arm = Math.max(2.5, Math.min(7, 0.45 * size));
    return `M${x + size + 2} ${y - size - 2 * arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  };
  return svg("path", { class: "crosses", d: dots.map(cross).join("") });
}

export const drawRing = ({ at: [cx, cy], size }) =>
  svg("circle", { class: "ring", cx, cy, r: 1.3 * size + 7 });

export const drawLine = (d, kind, colour) =>
  svg("path", { d, class: kind, style: colour && `color: ${colour}` });

/**
 * `name` stands past the tip, within the picture's size, or with `beside` (1 or −1) to one side
 * of the shaft. `apart` moves the whole arrow that many ems to that side.
 */
export function drawArrow(
  from,
  to,
  { em, width = Infinity, height = Infinity, colour, kind = "", name, beside = 0, apart = 0 },
) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 1) return null;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const head = Math.min(1.15 * em, 0.6 * length);
  function off(along, sideways) {
    const aside = sideways + 1.3 * beside * apart * em;
    return [to[0] + along * dx - aside * dy, to[1] + along * dy + aside * dx];
  }
  function placeOfName() {
    const half = 0.3 * em * name.length;
    if (beside) return off(-length / 2, beside * (0.75 * em + half * Math.abs(dy)));
    // A name straight ahead of a level arrow would lie along the axis.
    const [x, y] =
      Math.abs(dy) < 0.3 ? [to[0], to[1] - 1.5 * em] : off(1.1 * em + half * Math.abs(dx), 0);
    return [
      Math.max(half + 4, Math.min(width - half - 4, x)),
      Math.max(em, Math.min(height - em, y)),
    ];
  }
  return svg(
    "g",
    { class: `arrow ${kind}`, style: `color: ${colour}` },
    svg("path", { class: "shaft", d: polyline([off(-length, 0), off(-0.9 * head, 0)]) }),
    svg("path", { d: outline([off(0, 0), off(-head, 0.45 * head), off(-head, -0.45 * head)]) }),
    name && label(placeOfName(), name),
  );
}
