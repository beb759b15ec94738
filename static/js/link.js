// The format of links and experiment files. Whatever a release wrote, later ones must open.
//
//   link:  #v=3&s=<step>&e=<base64url of the zlib-compressed JSON state>
//   file:  {"format": "perceptron-lab", "version": 3, "page": ..., "step": ..., "state": ...}
//
// zlib's checksum is what catches a link that was cut short or mistyped.

import { VERSION, migrated } from "./migrations.js";
import { t } from "./wording.js";

const FORMAT = "perceptron-lab";
const LONGEST_LINK = 60_000;

export class LinkError extends Error {}

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** The state as a link's text, or null if it is too large for one. */
export async function pack(state) {
  const zipped = await through(
    JSON.stringify(state),
    new CompressionStream("deflate"),
  ).arrayBuffer();
  if (zipped.byteLength > (LONGEST_LINK * 3) / 4) return null;
  const base64 = btoa(
    Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join(""),
  );
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const fragment = (packed, step) =>
  `#v=${VERSION}${step == null ? "" : `&s=${step}`}&e=${packed}`;

function checked(version, state, step) {
  if (version > VERSION)
    throw new LinkError(t("This was made by a newer Perceptron Lab than this one."));
  const whole = step === null || (Number.isSafeInteger(step) && step >= 0);
  const known = Number.isInteger(version) && version >= 1;
  if (!known || state?.constructor !== Object || !whole) {
    throw new LinkError(t("This link or file is damaged, perhaps cut short. Ask for it again."));
  }
  return { state: migrated(state, version), step };
}

/** { state, step } from an address's fragment, or a LinkError. */
export async function readFragment(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  let state = null;
  try {
    const base64 = fields.get("e").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    if (base64.length <= LONGEST_LINK)
      state = await through(bytes, new DecompressionStream("deflate")).json();
  } catch {
    // `checked` words the refusal.
  }
  return checked(Number(fields.get("v")), state, fields.has("s") ? Number(fields.get("s")) : null);
}

export const writeFile = (page, state, step) =>
  JSON.stringify({ format: FORMAT, version: VERSION, page, step, state });

/** { page, state, step } from an experiment file's text, or a LinkError. */
export function readFile(text) {
  let file = null;
  try {
    file = JSON.parse(text);
  } catch {
    // Refused below.
  }
  if (file?.format !== FORMAT)
    throw new LinkError(t("This is not a file that Perceptron Lab’s Share button saved."));
  return { page: file.page, ...checked(file.version, file.state, file.step ?? null) };
}
