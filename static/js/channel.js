// Asking the server for a part of the page, with progress, and refusals beside their fields.

import { Refusal, post } from "./api.js";
import { byId, isShown, notice, say, withdrawNotice } from "./dom.js";
import { t } from "./wording.js";

const PATIENCE_MS = 700;

export function clearErrors(root) {
  for (const place of root.querySelectorAll("[data-error]")) say(place, null);
  for (const field of root.querySelectorAll("[aria-invalid]"))
    field.removeAttribute("aria-invalid");
}

/** Show a refusal in root's [data-error~=field], or at the top of the page if none can be seen. */
export function showError(root, error) {
  if (!(error instanceof Refusal)) throw error;
  const field = CSS.escape(error.field ?? "none");
  root.querySelector(`[name="${field}"]`)?.setAttribute("aria-invalid", "true");
  for (const place of root.querySelectorAll(`[data-error~="${field}"]`)) {
    place.closest("details")?.setAttribute("open", "");
    say(place, error.message);
    if (isShown(place)) return;
    say(place, null);
  }
  notice(error.message, root);
}

function progressBar(controller, onCancel) {
  const box = byId("working");
  const bar = box.querySelector("progress");
  let shown = false;
  let latest = { stage: t("Working") };
  const paint = () => {
    box.querySelector("span").textContent = latest.place
      ? t("Waiting for the server: number {place} in line", latest)
      : latest.stage;
    if (latest.share) bar.value = latest.share;
    else bar.removeAttribute("value");
  };
  const timer = setTimeout(() => {
    box.querySelector("button").onclick = () => {
      controller.abort();
      onCancel();
    };
    shown = true;
    box.hidden = false;
    paint();
  }, PATIENCE_MS);
  return {
    update(progress) {
      latest = progress;
      if (shown) paint();
    },
    end() {
      clearTimeout(timer);
      if (shown) box.hidden = true;
    },
  };
}

/**
 * A line to the server on which only the newest request counts. Slow work shows its progress and
 * can be cancelled. `ask(path, body)` resolves to the answer; to null if it was refused (the
 * message is then shown within `root`, and handed to `onRefusal`), cancelled or overtaken.
 * Work that is `unasked` is cancelled without a word.
 */
export function channel(root, { onRefusal, unasked = false, send = post } = {}) {
  let current = null;
  const clear = () => {
    clearErrors(root);
    withdrawNotice(root);
  };
  const onCancel = () =>
    !unasked && notice(t("Cancelled. The results shown are from before."), root);
  async function ask(path, body) {
    current?.abort();
    const controller = (current = new AbortController());
    const progress = progressBar(controller, onCancel);
    root.setAttribute("aria-busy", "true");
    try {
      const answer = await send(path, body, {
        signal: controller.signal,
        onProgress: progress.update,
      });
      if (controller.signal.aborted) return null;
      clear();
      return answer;
    } catch (error) {
      if (!controller.signal.aborted) {
        clear();
        showError(root, error);
        onRefusal?.(error);
      }
      return null;
    } finally {
      progress.end();
      if (current === controller) release();
    }
  }
  function release() {
    current = null;
    root.removeAttribute("aria-busy");
  }
  // At once, since the caller may mark `root` busy again for the request that comes next.
  ask.cancel = () => {
    if (!current) return;
    current.abort();
    release();
  };
  return ask;
}
