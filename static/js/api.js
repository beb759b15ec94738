// Talking to the server, and showing its refusals beside their fields.

import { ROOT, byId, notice, say } from "./dom.js";

const STREAM = "application/x-ndjson";
const PATIENCE_MS = 700;
const MOST_TRIES = 40;
const CANCELLED = "Cancelled. The results shown are from before.";
const OFFLINE =
  "The server cannot be reached, so the page cannot retrain, judge or mark. What is loaded still works.";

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

/**
 * Post JSON or FormData. Resolves to the JSON answer, or to a Blob if the answer is a file.
 * While the server is busy it tries again, at uneven times so that a class does not return as one.
 */
export async function post(path, body, options = {}) {
  for (let tries = 1; ; tries++) {
    try {
      return await postOnce(path, body, options);
    } catch (error) {
      if (!error.retry_after || tries === MOST_TRIES) throw error;
      options.onProgress?.({ stage: `${error.message.split(".")[0]}. Trying again…` });
      await pause(error.retry_after * (1 + Math.random()), options.signal);
    }
  }
}

async function postOnce(path, body, { signal, onProgress }) {
  const form = body instanceof FormData;
  try {
    const response = await fetch(ROOT + path, {
      method: "POST",
      headers: {
        Accept: `application/json, ${STREAM}`,
        ...(!form && { "Content-Type": "application/json" }),
      },
      body: form ? body : JSON.stringify(body),
      signal,
    });
    if (byId("notice").textContent === OFFLINE) notice(null);
    const type = response.headers.get("Content-Type") ?? "";
    if (type.startsWith(STREAM)) return await lastLine(response, onProgress);
    const json = type.startsWith("application/json");
    if (response.ok)
      return await (json && !response.headers.has("Content-Disposition")
        ? response.json()
        : response.blob());
    throw new Refusal(
      json
        ? (await response.json()).error
        : { message: `The server answered ${response.status}. Try again.` },
    );
  } catch (error) {
    throw error instanceof Refusal || signal?.aborted ? error : new Refusal({ message: OFFLINE });
  }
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
    if (place.checkVisibility()) return;
    say(place, null);
  }
  notice(error.message);
}

function progressBar(controller, cancelled) {
  const box = byId("working");
  const bar = box.querySelector("progress");
  let shown = false;
  let latest = { stage: "Working" };
  const paint = () => {
    box.querySelector("span").textContent = latest.place
      ? `Waiting for the server: number ${latest.place} in line`
      : latest.stage;
    if (latest.share) bar.value = latest.share;
    else bar.removeAttribute("value");
  };
  const timer = setTimeout(() => {
    box.querySelector("button").onclick = () => {
      controller.abort();
      notice(cancelled);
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
 */
export function channel(root, { onRefusal, cancelled = CANCELLED, send = post } = {}) {
  let current = null;
  let noticed = null;
  const clear = () => {
    clearErrors(root);
    if (noticed === byId("notice").textContent) notice(null);
  };
  async function ask(path, body) {
    current?.abort();
    const controller = (current = new AbortController());
    const progress = progressBar(controller, cancelled);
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
      if (current === controller) noticed = byId("notice").textContent;
      return null;
    } finally {
      progress.end();
      if (current === controller) root.removeAttribute("aria-busy");
    }
  }
  ask.cancel = () => current?.abort();
  return ask;
}
