// A mouse, a finger and a keyboard on a picture. All three come down to taps and drags.

import { announce } from "../dom.js";
import { t } from "../wording.js";

const REACH = { mouse: 15, touch: 24 };
const TAP_PIXELS = 5;
const KEY_PIXELS = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * `picture` has things(), thingAt(pixel, reach), cursorFor(thing), isHeldByFinger(thing),
 * tap(thing, pixel), drag(thing, pixel, gesture), release() and remove(thing).
 * `crosshair` is the element that takes the keyboard's focus.
 */
export function mountHands(node, crosshair, picture) {
  let held = null;

  function pixelOf({ clientX, clientY }) {
    const { left, top } = node.getBoundingClientRect();
    return within([clientX - left, clientY - top]);
  }
  function within([x, y]) {
    const { width, height } = node.getBoundingClientRect();
    return [Math.max(8, Math.min(width - 8, x)), Math.max(8, Math.min(height - 8, y))];
  }
  const thingUnder = (event) =>
    picture.thingAt(pixelOf(event), REACH[event.pointerType] ?? REACH.touch);
  function letGo() {
    if (held?.dragged) picture.release();
    held = null;
  }

  // Only a finger that lands on something to hold gives up scrolling.
  node.addEventListener(
    "touchstart",
    (event) => {
      const thing = thingUnder(event.touches[0]);
      if (thing && picture.isHeldByFinger(thing)) event.preventDefault();
    },
    { passive: false },
  );
  node.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    held = { thing: thingUnder(event), from: pixelOf(event) };
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (!held) return void (node.style.cursor = picture.cursorFor(thingUnder(event)));
    const pixel = pixelOf(event);
    held.dragged ||= Math.hypot(pixel[0] - held.from[0], pixel[1] - held.from[1]) > TAP_PIXELS;
    const movable =
      held.thing && (event.pointerType !== "touch" || picture.isHeldByFinger(held.thing));
    if (held.dragged && movable) picture.drag(held.thing, pixel, held);
  });
  let lastTap = { time: -Infinity };
  node.addEventListener("pointerup", ({ timeStamp }) => {
    const again = timeStamp - lastTap.time < 350 && String(lastTap.from) === String(held?.from);
    // The second half of a double click must not relabel what the first half added.
    if (held && !held.dragged && !again) {
      lastTap = { time: timeStamp, from: held.from };
      picture.tap(held.thing, held.from);
    }
    letGo();
  });
  node.addEventListener("pointercancel", letGo);

  let [here, visited] = [null, -1];
  const thingHere = () => picture.thingAt(here, REACH.mouse);
  function moveTo(pixel, name) {
    here = within(pixel);
    Object.assign(crosshair.style, { left: `${here[0]}px`, top: `${here[1]}px` });
    announce(name ?? thingHere()?.name ?? t("Nothing here."));
  }
  function visitNext() {
    const things = picture.things();
    const thing = things[(visited = (visited + 1) % (things.length || 1)) % things.length];
    moveTo(thing?.at ?? [node.clientWidth / 2, node.clientHeight / 2], thing?.name);
  }

  crosshair.addEventListener("focus", () => here ?? visitNext());
  crosshair.addEventListener("blur", letGo);
  crosshair.addEventListener("keyup", ({ key }) => key === "Shift" && letGo());
  crosshair.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (ARROWS[key]) {
      if (shiftKey) held ??= { thing: thingHere(), dragged: true };
      moveTo(
        here.map((at, axis) => at + KEY_PIXELS * ARROWS[key][axis]),
        held?.thing?.name,
      );
      if (shiftKey && held.thing) picture.drag(held.thing, here, held);
    } else if (key === "Enter" || key === " ") picture.tap(thingHere(), here);
    else if (key === "Delete" || key === "Backspace") picture.remove(thingHere());
    else if (key.toLowerCase() === "n") visitNext();
    else return;
    event.preventDefault();
  });
}
