// Talking to the server, through its outages and its busy times.

import { ROOT, byId } from "./dom.js";
import { t } from "./wording.js";

const STREAM = "application/x-ndjson";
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
