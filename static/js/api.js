// Talking to the server, and showing its refusals beside their fields.

import { ROOT, byId, isShown, notice, say, withdrawNotice } from "./dom.js";
import { t } from "./wording.js";

const STREAM = "application/x-ndjson";
const PATIENCE_MS = 700;
const MOST_TRIES = 40;
const MOST_CUTS = 3;
const NO_SERVER_BEHIND_THE_PROXY = [502, 504];

let waitingForServer = 0;

/** The server's error: `message`, `field` and whatever else it said. */
export class Refusal extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

async function lastLine(response, onProgress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new TypeError("The answer was cut short.");
    const lines = value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Refusal(line.error);
      if (line.result?.file) return new Blob([line.result.file], { type: line.result.type });
      if (line.result) return line.result;
      onProgress?.(line.progress);
    }
  }
}

function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, 1000 * seconds);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

/** Resolves once the server answers. Until then the page says that it cannot be reached. */
async function serverIsBack(signal) {
  const answers = async () => (await fetch(`${ROOT}healthz`, { signal }).catch(() => null))?.ok;
  if (await answers()) return;
  signal?.throwIfAborted();
  waitingForServer += 1;
  byId("offline").hidden = false;
  try {
    do await pause(1 + Math.random(), signal);
    while (!(await answers()));
  } finally {
    waitingForServer -= 1;
    byId("offline").hidden = waitingForServer === 0;
  }
}

/**
 * Post JSON or FormData. Resolves to the JSON answer, or to a Blob if the answer is a file.
 * It waits out an outage. While the server is busy it tries again, at uneven times so that a class
 * does not return as one.
 */
export async function post(path, body, { signal, onProgress } = {}) {
  for (let tries = 1, cuts = 0; ; tries++) {
    try {
      return await sendOnce(path, body, { signal, onProgress });
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Refusal) {
        if (!error.retry_after || tries >= MOST_TRIES) throw error;
        onProgress?.({ stage: t("The server is busy. Trying again…") });
        await pause(error.retry_after * (1 + Math.random()), signal);
      } else if (++cuts < MOST_CUTS) {
        await serverIsBack(signal);
      } else {
        const message = t("This did not reach the server whole. Check the connection.");
        throw new Refusal({ message, cut: true });
      }
    }
  }
}

export async function sendOnce(path, body, { signal, onProgress, method = "POST", bearer }) {
  const form = body instanceof FormData;
  const response = await fetch(ROOT + path, {
    method,
    headers: {
      Accept: `application/json, ${STREAM}`,
      ...(!form && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
    },
    body: form || !body ? body : JSON.stringify(body),
    signal,
  });
  const { ok, status, headers } = response;
  if (NO_SERVER_BEHIND_THE_PROXY.includes(status)) throw new TypeError(response.statusText);
  const type = headers.get("Content-Type") ?? "";
  if (type.startsWith(STREAM)) return lastLine(response, onProgress);
  const json = type.startsWith("application/json");
  if (ok) return json && !headers.has("Content-Disposition") ? response.json() : response.blob();
  const unexplained = { message: t("The server answered {status}. Try again.", { status }) };
  throw new Refusal(json ? (await response.json()).error : unexplained);
}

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
      if (current === controller) root.removeAttribute("aria-busy");
    }
  }
  ask.cancel = () => current?.abort();
  return ask;
}
