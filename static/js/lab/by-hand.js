// Handling the plane: drag the arrow or the line, or make a wrong point the next lesson.
// Points are edited by `lab.points`, on pages that have it.

import { footOf, tipOf } from "../picture/arrows.js";
import { mountHands } from "../picture/hands.js";
import { t } from "../wording.js";
import { startingFrom } from "./names.js";

const MOST_LESSONS = 500;
// A dragged number is no finer than this many pixels' worth.
const GRAIN_PIXELS = 14;

/** The number as text, rounded to the largest power of ten that is at most `grain`. */
export function toGrain(number, grain) {
  const unit = 10 ** Math.floor(Math.log10(grain));
  return String(Number((Math.round(number / unit) * unit).toPrecision(12)));
}

export function byHand(lab) {
  const { plane } = lab;
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const weightsNow = () => lab.moment.state.map(({ written }) => written);
  const hasLine = () => plane.layout.arrow && !plane.layout.rows.byClass;

  /** All that can be held, as { kind, at, name }. */
  function things() {
    const { layout } = plane;
    if (!lab.canEdit || !lab.moment || layout?.run !== lab.run) return [];
    const { state } = lab.moment;
    const points = layout.rows.list.map((each) => ({
      kind: "point",
      row: each.row,
      at: plane.dotOf(each).at,
      get name() {
        return t("Row {row}: {label}", {
          row: each.row + 1,
          label: layout.rows.classes[each.kind],
        });
      },
    }));
    if (lab.points?.editing || !layout.arrow) return points;
    const tips = plane.withArrows().map((output) => ({
      kind: "tip",
      output,
      at: tipOf(layout, state[output].floats),
      name: t("The arrow’s tip"),
    }));
    const foot = hasLine() && footOf(layout, state[lab.output].floats);
    const line = foot ? [{ kind: "line", output: lab.output, at: foot, name: t("The line") }] : [];
    return [...tips, ...line, ...points];
  }

  function thingAt(pixel, reach) {
    const all = things();
    // Of a tip and a point in one place, the tip comes first.
    const near = all
      .filter(({ kind, at }) => kind !== "line" && distance(at, pixel) <= reach)
      .sort((one, other) => distance(one.at, pixel) - distance(other.at, pixel));
    const line = all.find(({ kind }) => kind === "line");
    if (near.length || !line) return near[0];
    const [w1, w2] = lab.moment.state[lab.output].floats;
    const normal = [w1, plane.layout.rows.width > 1 ? -w2 : 0];
    const away = (pixel[0] - line.at[0]) * normal[0] + (pixel[1] - line.at[1]) * normal[1];
    return Math.abs(away) / Math.hypot(...normal) <= 0.7 * reach ? line : undefined;
  }

  /** The weights of one output, once its tip or its line has been taken to a pixel. */
  function draggedTo(pixel, { kind, output }, gesture) {
    const { frame, arrow, rows } = gesture.layout;
    const [place, grain] = [frame.value(pixel), GRAIN_PIXELS / frame.perUnit[0]];
    const [written, floats] = [gesture.weights[output], gesture.floats[output].slice(0, -1)];
    if (kind === "tip") {
      const along = (axis) =>
        toGrain((place[axis] - arrow.from[axis]) / arrow.times, grain / arrow.times);
      return [...[0, 1].slice(0, rows.width).map(along), written.at(-1)];
    }
    const sum = floats.reduce((total, weight, axis) => total + weight * place[axis], 0);
    return written.with(-1, toGrain(-sum, grain * Math.hypot(...floats)));
  }

  function drag(thing, pixel, gesture) {
    if (thing.kind === "point") return lab.points?.move(thing.row, pixel, gesture);
    gesture.layout ??= plane.layout;
    gesture.weights ??= weightsNow();
    gesture.floats ??= lab.moment.state.map(({ floats }) => floats);
    const own = draggedTo(pixel, thing, gesture);
    if (String(own) === gesture.last) return;
    gesture.last = String(own);
    const floats = own.map(
      (text, at) => Number(text) || (text === "0" ? 0 : gesture.floats[thing.output][at]),
    );
    const start = startingFrom(gesture.weights.with(thing.output, own));
    lab.edit({ ...start, first_rows: undefined }, { step: 0, gesture });
    plane.keepView();
    plane.tryOut({ weights: gesture.floats.with(thing.output, floats) });
  }

  /** The rows that it has learned from so far, if they are few and were met one by one. */
  function lessonsSoFar() {
    const { number, asking, timeline, showsKept } = lab.moment;
    const steps = Array.from({ length: number - Number(asking) }, (_, at) => timeline.get(at + 1));
    if (showsKept || !steps.every((step) => step?.inputs)) return null;
    const rows = steps.filter(({ changes }) => changes).map(({ row }) => row);
    return rows.length < MOST_LESSONS ? rows : null;
  }

  /** Those lessons bring the weights to where they are, and this row's comes next. */
  function teach(row) {
    const lessons = lessonsSoFar();
    const start = lessons ? {} : startingFrom(weightsNow());
    const first = [...(lessons ?? []), row];
    lab.edit({ ...start, update: "online", first_rows: first }, { step: first.length });
    lab.player.arriveInMotion();
    plane.keepView();
  }

  const isWrong = (row) => lab.upToDate && lab.moment.state[lab.output].wrong?.includes(row);

  function tap(thing, pixel) {
    if (lab.points?.editing) lab.points.tap(thing?.row, pixel);
    else if (thing?.kind === "point" && lab.state.dials && !lab.moment.step)
      lab.look({ row: thing.row });
    else if (thing?.kind === "point" && isWrong(thing.row)) teach(thing.row);
  }

  function cursorFor(thing) {
    if (lab.points?.editing) return thing ? "pointer" : "crosshair";
    if (thing?.kind !== "point") return thing ? "grab" : "";
    return isWrong(thing.row) || lab.state.dials ? "pointer" : lab.points?.possible ? "grab" : "";
  }

  const remove = (thing) => thing?.kind === "point" && lab.points?.remove(thing.row);
  const isHeldByFinger = ({ kind }) => kind !== "point" || Boolean(lab.points?.editing);
  let holding = false;
  mountHands(plane.node, lab.$("[data-crosshair]"), {
    things,
    thingAt,
    tap,
    remove,
    cursorFor,
    isHeldByFinger,
    drag(...given) {
      holding = true;
      drag(...given);
    },
    release() {
      holding = false;
      if (lab.upToDate) plane.tryOut({});
    },
  });

  return {
    report: () => !holding && plane.tryOut({}),
    refused: () => plane.tryOut({}),
  };
}
