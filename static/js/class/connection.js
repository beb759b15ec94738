// Talking to a room. Everyone polls, since a connection that is held open would hold a thread.

import { Refusal, sendOnce } from "../api.js";

const PATIENCE_MS = 6000;

/** An outage is a Refusal too, with no `field`. A dropped network may never answer, so it gives up. */
export async function askOnce(path, body, options) {
  try {
    return await sendOnce(path, body, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ message: error.message });
  }
}

/** With no `body` it is a GET. */
export const call = (path, bearer, body, method = body ? "POST" : "GET") =>
  askOnce(`api/rooms${path}`, body, { method, bearer });

/** Whether the server said no for good, as opposed to being away or busy. */
export function isFinal(error) {
  if (!(error instanceof Refusal)) throw error;
  return Boolean(error.field) && !error.retry_after;
}

/**
 * Call `turn()` again and again, never twice at once, until it gives false. Gives `wake()`, which
 * asks for a turn at once and resolves when that is over.
 */
export function keepPolling(turn, everyMs) {
  let [running, queued, timer, stopped] = [Promise.resolve(), null, null, false];

  async function takeTurn() {
    queued = null;
    clearTimeout(timer);
    const began = performance.now();
    try {
      stopped ||= (await turn()) === false;
    } finally {
      if (!stopped) timer = setTimeout(wake, everyMs - (performance.now() - began));
    }
  }
  const wake = () => (queued ??= running = running.then(takeTurn, takeTurn));

  addEventListener("online", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  wake();
  return wake;
}
