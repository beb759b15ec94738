// A pixel's numbers: of the one that is pointed at, and under "Show the numbers" of all with ink.

import { announce, el, fill } from "../dom.js";
import { lastSymbol } from "../lab/names.js";
import { afterArrow, pixelAt, placeCursor, pointOn } from "../pad.js";
import { line, rowHead, sections } from "../tables.js";
import { rounded, t } from "../wording.js";
import { classOfOutput, shownProduct, shownWeight } from "./images.js";

const placeOf = (at, side) => ({ row: Math.floor(at / side) + 1, column: (at % side) + 1 });

function pixelTable(run, { ink, images, sums, output }, step) {
  const [image, after] = [images[output], step && step.after[output]];
  const pixels = [...Array(run.side ** 2).keys()].filter((at) =>
    ink ? ink[at] : shownWeight(image, at) !== "0",
  );
  const cells = (name, x, w, product, next) =>
    line([rowHead(name), ...(ink ? [x, w, product] : [w]), ...(after ? [next] : [])]);
  const lines = pixels.map((at) =>
    cells(
      t("{row}, {column}", placeOf(at, run.side)),
      ink && rounded(ink[at]),
      shownWeight(image, at),
      ink && shownProduct(image, at, ink[at]),
      after && shownWeight(after, at),
    ),
  );
  const name = run.classes[classOfOutput(run, output)];
  const heads = [
    t("Row, column"),
    ...(ink ? ["x", "w", "x·w"] : ["w"]),
    ...(after ? [t("new w")] : []),
  ];
  return [
    el(
      "caption",
      {},
      sums
        ? t("For “{name}” the sum is {sum}.", { name, sum: sums[output] })
        : t("The weights for “{name}”.", { name }),
    ),
    sections(heads, [cells(lastSymbol(run), "", image.bias, "", after?.bias), lines]),
  ];
}

/** Gives `watch(square, image, ink)` for each square of the scene, and `show` for each step. */
export function mountPointing(lab, scene) {
  const readout = lab.$("[data-readout]");
  const watched = new WeakMap();
  let [at, usual, pointed] = [null, null, null];

  function tell() {
    const { side } = lab.run;
    const { image, ink } = pointed ?? usual;
    if (at >= side * side) at = null;
    scene.classList.toggle("pointing", at !== null);
    placeCursor(scene, at ?? 0, side);
    if (at === null)
      return fill(
        readout,
        el("span", { class: "hint tucked" }, t("Point at a pixel to see its numbers.")),
      );
    const blanks = { ...placeOf(at, side), w: shownWeight(image, at) };
    const product = ink && { x: rounded(ink[at]), product: shownProduct(image, at, ink[at]) };
    readout.textContent = ink
      ? t("Row {row}, column {column}: x = {x}, w = {w}, x·w = {product}", {
          ...blanks,
          ...product,
        })
      : t("Row {row}, column {column}: w = {w}", blanks);
  }

  function point(event) {
    const square = event.target.closest(".pixels");
    pointed = watched.get(square);
    at = pointed ? pixelAt(pointOn(square, event, lab.run.side), lab.run.side) : null;
    if (usual) tell();
  }
  scene.addEventListener("pointermove", point);
  scene.addEventListener("pointerdown", point);
  scene.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(event));
  // Plain arrows stay with the player, since a click here must not stop them from stepping.
  scene.addEventListener("keydown", (event) => {
    const next = usual && event.shiftKey ? afterArrow(event.key, at ?? 0, lab.run.side) : null;
    if (next === null) return;
    event.preventDefault();
    at = next;
    tell();
    announce(readout.textContent);
  });

  return {
    watch(square, image, ink) {
      if (!watched.has(square)) square.append(el("i", { class: "cursor" }));
      watched.set(square, { image, ink });
    },
    /** `step` is given if it changes the weights. */
    show(subject, step) {
      [usual, pointed] = [{ image: subject.images[subject.output], ink: subject.ink }, null];
      tell();
      if (lab.stage.isOpen("numbers"))
        fill(lab.$("[data-pixels]"), pixelTable(lab.run, subject, step));
    },
  };
}
