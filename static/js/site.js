// What every page has: presenter mode, sharing, and parts hidden by ?hide= for course pages.

import { onActions } from "./present.js";
import { openShare } from "./share.js";

onActions({ share: openShare });

const hidden = new URLSearchParams(location.search).get("hide")?.split(",") ?? [];
for (const part of document.querySelectorAll("[data-part]")) {
  part.classList.toggle("left-out", hidden.includes(part.dataset.part));
}
