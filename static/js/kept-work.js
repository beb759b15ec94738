// The work that a tab leaves on a page, kept for its return until the tab is closed.

import { PAGE } from "./address.js";
import { LinkError, readFile, writeFile } from "./link.js";
import { recall, remember } from "./storage.js";
import { t } from "./wording.js";

const [TAB, WORK, LAST_PAGE] = ["sessionStorage", `work:${PAGE}`, "last-page"];

export function leaveWork({ state, step }) {
  // On the way to another page the address may have changed already.
  const hash = location.pathname.endsWith(`/${PAGE}`) ? location.hash : "";
  const leave = (file) => remember(TAB, WORK, `${hash}\n${file}`);
  if (!leave(writeFile(PAGE, state, step))) leave("");
  remember(TAB, LAST_PAGE, PAGE);
}

/** Whether the address asks for nothing other than the work that was left at `hash`. */
function isReturnTo(hash) {
  if (history.state) return false; // it holds a state of its own
  if (location.hash && location.hash === hash) return true;
  // The frames of one course page share their storage, so each keeps to its own address.
  if (window !== top) return false;
  // A reload asks for the address as it was a moment ago, which may lag behind the work.
  const [{ type } = {}] = performance.getEntriesByType("navigation");
  return !location.hash || (type === "reload" && recall(TAB, LAST_PAGE) === PAGE);
}

/** { state, step } if the tab is coming back to its work, and else null. */
export function workLeftHere() {
  const [hash, file] = recall(TAB, WORK)?.split("\n") ?? [];
  if (hash === undefined || !isReturnTo(hash)) return null;
  if (file) return readFile(file);
  throw new LinkError(t("Your work here was too large to bring along. Go Back to return to it."));
}
