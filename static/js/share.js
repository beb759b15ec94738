// The Share dialog: the link, its QR code, a snippet for a course page, and files.

import { PAGE, goTo, hashOf } from "./address.js";
import { post } from "./api.js";
import { ROOT, announce, byId, download, el, fill, say } from "./dom.js";
import { LinkError, readFile, writeFile } from "./link.js";
import { store } from "./store.js";
import { t } from "./wording.js";

const part = (name) => byId(`share-${name}`);
const onThisMachine = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
const { lan } = document.documentElement.dataset;

/** An address on this site as other people's devices would reach it. */
export function publicAddress(path) {
  const url = new URL(path, location.origin);
  if (onThisMachine && lan) url.hostname = lan;
  return url;
}

export const unreachable =
  onThisMachine && !lan
    ? t(
        "This address works only on this computer, so it has no QR code. To let a class join, start the lab with --lan.",
      )
    : null;

let leftOut = () => null;

/** `tell()` gives a sentence about what the link cannot hold just now, or null if it holds all. */
export const whatLinksLeaveOut = (tell) => (leftOut = tell);

function writeSnippet() {
  const url = new URL(part("link").value);
  const hidden = [...part("parts").querySelectorAll(":checked")].map((box) => box.value);
  if (hidden.length) url.search = `hide=${hidden.join(",")}`;
  const frame = {
    src: url.href,
    title: "Perceptron Lab",
    width: "100%",
    height: 720,
    allow: "fullscreen",
  };
  part("frame").value = el("iframe", frame).outerHTML;
}

function listParts() {
  const names = new Set(
    [...document.querySelectorAll("[data-part]")].map((node) => node.dataset.part),
  );
  const box = (name) => el("input", { type: "checkbox", value: name, checked: name === "menu" });
  fill(
    part("parts"),
    part("parts").firstElementChild,
    [...names].map((name) => el("label", { class: "check" }, box(name), name)),
  );
}

export async function openShare() {
  const { state, step } = store;
  const hash = state ? await hashOf(state, step) : "";
  part("holds").textContent =
    leftOut() ?? t("The link holds everything on this page, typed text included.");
  part("qr").hidden = true;
  part("save").hidden = state === null;
  part("link-parts").hidden = hash === null;
  part("link").value = publicAddress(ROOT + PAGE + (hash ?? "")).href;
  listParts();
  writeSnippet();
  say(
    part("problem"),
    hash === null
      ? t("This is too large for a link. Save it as a file, and send that.")
      : unreachable,
  );
  byId("share").showModal();
  if (!part("problem").hidden) return;
  try {
    part("qr").src = (await post("api/qr", { link: part("link").value })).image;
    part("qr").hidden = false;
  } catch (error) {
    say(part("problem"), error.message);
  }
}

part("parts").addEventListener("change", writeSnippet);

part("save").addEventListener("click", () => {
  const { state, step } = store;
  download(
    `perceptron-${PAGE || "idea"}.json`,
    new Blob([writeFile(PAGE, state, step)], { type: "application/json" }),
  );
});

part("open").addEventListener("change", async ({ target }) => {
  try {
    const { page, state, step } = readFile(await target.files[0].text());
    if (![...document.querySelectorAll("[data-page]")].some((link) => link.dataset.page === page))
      throw new LinkError(t("This file is for a page that the lab does not have."));
    byId("share").close();
    await goTo(page, state, step);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    say(part("problem"), error.message);
  }
  target.value = "";
});

document.addEventListener("click", async ({ target }) => {
  const source = byId(target.closest("[data-copy]")?.dataset.copy);
  if (!source) return;
  source.select();
  // A classroom's http:// address has no navigator.clipboard.
  announce(
    document.execCommand("copy") ? t("Copied.") : t("Selected. Copy it with your keyboard."),
  );
});
