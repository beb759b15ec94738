// The Class button. The projector's view is a script of its own, loaded on the first press. It
// shares no module's state with the page, so it is handed what it needs.

import { PAGE, goTo } from "../address.js";
import { el, notice } from "../dom.js";
import { publicAddress, unreachable } from "../share.js";
import { store } from "../store.js";
import { t } from "../wording.js";

const page = { name: PAGE, store, goTo, publicAddress, unreachable };
let loading = null;

/** Hand over what is on the stage. offers.js makes activities of it. */
export const offerToClass = (parts) => Object.assign(page, parts);

// Put first, so that the page's own styles keep the last word.
const load = (node) =>
  new Promise((onload, onerror) => document.head.prepend(Object.assign(node, { onload, onerror })));

export async function openClass() {
  const { script: src, styles: href } = document.querySelector("[data-script]")?.dataset ?? {};
  if (!src) return; // an error page has no Class button
  try {
    await (loading ??= load(el("link", { rel: "stylesheet", href })).then(() =>
      load(el("script", { type: "module", src })),
    ));
    dispatchEvent(new CustomEvent("class", { detail: page }));
  } catch {
    loading = null;
    notice(t("The server cannot be reached. Press Class again when it is back."));
  }
}
