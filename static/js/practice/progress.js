// A student's answers, kept in this browser alone and shared by its tabs.

import { sharedValue } from "../shared-value.js";

// A browser may refuse storage. Each value then holds its own, so it is made only once.
const opened = new Map();

/** For each question of a set that was begun: { answer, hints, step, checked, solved }. */
export function progressOf(id, onChangeElsewhere) {
  if (!opened.has(id)) opened.set(id, sharedValue(`practice:${id}`, onChangeElsewhere));
  return opened.get(id);
}
