// What every page has: presenter mode, sharing, and parts hidden by ?hide= for course pages.

import { pathOf } from "./address.js";
import { openClass } from "./class/hook.js";
import { hiddenParts } from "./dom.js";
import { onActions } from "./present.js";
import { recall } from "./storage.js";
import { store } from "./store.js";
import { openShare } from "./share.js";

onActions({ class: openClass, share: openShare, "start-over": store.startOver });

for (const part of document.querySelectorAll("[data-part]"))
  part.classList.toggle("left-out", hiddenParts.includes(part.dataset.part));
for (const link of document.querySelectorAll("a[data-page]")) link.href = pathOf(link.dataset.page);
if (recall("sessionStorage", "class")) openClass();
