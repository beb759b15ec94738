// Points on a plane, and a line to drag among them. This is drawing only: the server judges.

import { el, svg } from "../dom.js";
import { t } from "../wording.js";
import { side } from "./steps.js";

// Handles rest on a grid this fine, so that the weights they give are short numbers.
const SNAP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A square from `low` to `high` with the rows on it. `onPick` makes them numbered and tappable. */
export function plane(rows, low, high, onPick) {
  const share = (value) => `${(100 * (value - low)) / (high - low)}%`;
  const place = (node, [x, y]) => {
    Object.assign(node.style, { left: share(x), bottom: share(y) });
    return node;
  };
  const ticks = Array.from({ length: Math.floor(high) + 1 }, (_, tick) => tick);
  const grid = ticks.map((tick) => `M${tick} ${low}V${high}M${low} ${tick}H${high}`).join("");
  const drawing = svg("g", { transform: "scale(1 -1)" }, svg("path", { class: "grid", d: grid }));
  const points = rows.map((row, at) =>
    place(
      el(
        "span",
        { class: `point ${side(row.fires)}`, onclick: onPick && (() => onPick(at)) },
        onPick && at + 1,
      ),
      row.inputs,
    ),
  );
  const picture = el(
    "div",
    { "aria-hidden": "true" },
    svg("svg", { viewBox: [low, -high, high - low, high - low].join(" ") }, drawing),
    ticks.map((tick) => [
      place(el("span", { class: "tick across" }, tick), [tick, low]),
      place(el("span", { class: "tick up" }, tick), [low, tick]),
    ]),
    place(el("span", { class: "tick across" }, "x₁"), [high, low]),
    place(el("span", { class: "tick up" }, "x₂"), [low, high]),
    points,
  );
  return { node: el("div", { class: "plane" }, picture), drawing, points, place, low, high };
}

/** Add a line with two handles. Gives `draw([w1, w2, b])`; a drag calls `onDrag` with the same. */
export function draggableLine({ node, drawing, place, low, high }, onDrag) {
  const inside = (value) => Math.min(high, Math.max(low, value));
  const snapped = (point) => point.map((value) => inside(Math.round(value * SNAP) / SNAP));
  const shade = svg("path", { class: "firing" });
  const line = svg("path", { class: "boundary" });
  drawing.append(shade, line);
  let ends = [];

  function paint() {
    const [[x, y], [toX, toY]] = ends;
    const far = 20 / Math.hypot(toX - x, toY - y);
    const [dx, dy] = [(toX - x) * far, (toY - y) * far];
    const along = `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}`;
    line.setAttribute("d", along);
    shade.setAttribute("d", `${along}l${-dy} ${dx}l${-2 * dx} ${-2 * dy}z`); // to the left of the line
    handles.forEach((handle, at) => place(handle, ends[at].map(inside)));
  }

  function move(which, point) {
    const moved = ends.with(which, point).map(snapped);
    const [[x, y], [toX, toY]] = moved;
    if (x === toX && y === toY) return;
    ends = moved;
    const [w1, w2] = [(y - toY) * SNAP, (toX - x) * SNAP];
    paint();
    onDrag([w1, w2, -(w1 * x + w2 * y)]);
  }

  const handles = [0, 1].map((which) =>
    el("button", {
      type: "button",
      class: "handle",
      "aria-label": t("End {number} of the line. Move it with the arrow keys.", {
        number: which + 1,
      }),
      onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
      onpointermove(event) {
        if (!event.target.hasPointerCapture(event.pointerId)) return;
        const { left, bottom, width } = node.getBoundingClientRect();
        move(
          which,
          [event.clientX - left, bottom - event.clientY].map(
            (pixels) => low + (pixels / width) * (high - low),
          ),
        );
      },
      onkeydown(event) {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        move(
          which,
          ends[which].map((value, axis) => value + ARROWS[event.key][axis] / SNAP),
        );
      },
    }),
  );
  node.append(...handles);

  return function draw([w1, w2, bias]) {
    const length = Math.hypot(w1, w2);
    drawing.classList.toggle("no-line", !length);
    if (!length) return;
    const [nx, ny] = [w1 / length, w2 / length];
    const middle = (low + high) / 2;
    const away = Math.min(10, Math.max(-10, (nx + ny) * middle + bias / length));
    ends = [-0.7, 0.7].map((along) => [
      middle - away * nx + along * ny,
      middle - away * ny - along * nx,
    ]);
    paint();
  };
}
