// “Draw the line” on a phone: two rings to drag. The server judges the line.

import { el, say, svg } from "../../dom.js";
import { mountHands } from "../../picture/hands.js";
import { drawLine } from "../../picture/marks.js";
import { t, tn } from "../../wording.js";
import { button } from "../parts.js";
import { mountPoints, through } from "../points.js";

const RING_PIXELS = 15;

export function line(activity, phone) {
  const keys = t("Press N for the next ring. Hold Shift and press the arrows to move it.");
  const crosshair = el("div", {
    class: "crosshair",
    tabindex: 0,
    role: "application",
    "aria-label": keys,
  });
  const box = el("div", { class: "canvas" }, crosshair, el("p", { class: "crosshair-keys" }, keys));
  const send = button(t("Send my line"), () => phone.send(ends), { class: "primary" });
  const outcome = el("p", { class: "caution" });
  let [ends, open] = [phone.draft ?? activity.mine, true];

  const plane = mountPoints(box, activity, (frame) => {
    // It starts along the top, clear of the points, where it suggests no answer.
    ends ??= [0.2, 0.8].map((share) => frame.value([share * frame.width, 2 * RING_PIXELS]));
    const ring = ([cx, cy]) => svg("circle", { class: "end", cx, cy, r: RING_PIXELS });
    return [drawLine(through(frame, ends), "boundary"), open && ends.map(frame.pixel).map(ring)];
  });
  plane.describe(t("The points, and your line."));

  const rings = () =>
    ends.map((end, which) => ({
      which,
      at: plane.frame().pixel(end),
      name: t("Ring {number}", { number: which + 1 }),
    }));
  const away = (pixel, { at }) => Math.hypot(at[0] - pixel[0], at[1] - pixel[1]);

  function move({ which }, pixel) {
    if (!open || away(pixel, rings()[1 - which]) < RING_PIXELS) return;
    phone.draft = ends = ends.with(which, plane.frame().value(pixel));
    plane.draw();
  }

  mountHands(plane.node, crosshair, {
    things: rings,
    // A finger anywhere takes the nearer ring, so nobody has to hit a small one.
    thingAt: (pixel) => rings().sort((one, other) => away(pixel, one) - away(pixel, other))[0],
    cursorFor: () => (open ? "grab" : ""),
    isHeldByFinger: () => open,
    tap: move,
    drag: move,
    release() {},
    remove() {},
  });

  function outcomeOf(wrong) {
    if (wrong === undefined) return null;
    if (!wrong) return t("Your line separates them.");
    return tn("Your line gets {count} point wrong.", "Your line gets {count} points wrong.", wrong);
  }

  return {
    nodes: [
      el("h1", {}, t("Draw a line between the circles and the squares.")),
      el("p", { class: "hint" }, t("Drag the two rings.")),
      box,
      send,
      outcome,
    ],
    show(now) {
      open = now.open;
      if (!open) ends = now.mine ?? ends;
      send.hidden = !open;
      say(outcome, outcomeOf(now.wrong));
      plane.draw();
    },
  };
}
