// The teacher's side of a room, for the projector and the desk alike.

import { say } from "../dom.js";
import { t } from "../wording.js";
import { call, isFinal, keepPolling } from "./connection.js";
import { teachersRoom } from "./kept.js";

const POLL_MS = 1000;

/**
 * Follows the `route` of the room while it is `wanted()`. `onChange()` is called after each look.
 * What goes wrong is said in the node `problem`.
 */
export function teach(route, { problem, onChange, wanted = () => true }) {
  let [results, away, acting] = [null, false, Promise.resolve()];

  function ask(path, body, method) {
    const { code, key } = teachersRoom.get() ?? {};
    return call(`/${code}${path}`, key, body, method);
  }

  function complain(error) {
    away = !isFinal(error);
    const waiting = t("The server cannot be reached. The room is kept, and this will catch up.");
    say(problem, error.field ? error.message : waiting);
  }

  async function look() {
    if (!wanted()) return;
    const asked = teachersRoom.get();
    try {
      results = asked && (await ask(`/${route}`));
      if (away) say(problem, null);
      away = false;
    } catch (error) {
      if (!isFinal(error) || !["code", "key"].includes(error.field)) return complain(error);
      if (asked.code === teachersRoom.get()?.code) teachersRoom.set(null);
      results = null;
    }
    onChange();
  }

  const refresh = keepPolling(look, POLL_MS);
  teachersRoom.onChangeElsewhere(refresh);

  return {
    ask,
    refresh,
    /** Null if there is no room. */
    get results() {
      return results;
    },
    /** Do one thing after another, each on the results of the one before. */
    act(work) {
      async function attempt() {
        say(problem, null);
        try {
          await work();
        } catch (error) {
          complain(error);
        }
        await refresh();
      }
      return (acting = acting.then(attempt).catch(reportError));
    },
    turnTo: (phase, more) => ask("/phase", { activity: results.activity.id, phase, ...more }),
  };
}
