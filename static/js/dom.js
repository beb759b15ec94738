// Building and finding elements. Strings always go in as text, never as markup.

export const ROOT = document.documentElement.dataset.root;

/** The parts that a course page has asked to be left out, with ?hide=. */
export const hiddenParts = new URLSearchParams(location.search).get("hide")?.split(",") ?? [];

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

/** el("button", { class: "quiet", onclick: go }, "Go") */
export const el = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace a node's children, which may be nested in lists or be null. */
export function fill(node, ...children) {
  node.replaceChildren();
  return build(node, {}, children);
}

/** Make these a node's children, and touch none that is there already: its layout still holds. */
export function arrange(node, children) {
  const wanted = new Set(children);
  for (const child of [...node.childNodes]) if (!wanted.has(child)) child.remove();
  let next = node.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}

export const byId = (id) => document.getElementById(id);

export const isShown = (node) => node.getClientRects().length > 0;

/** What the server put in <script type="application/json" id="...">. */
export const embedded = (id) => JSON.parse(byId(id).textContent);

/** Show text in a node, and hide the node when there is none. */
export function say(node, text) {
  node.textContent = text ?? "";
  node.hidden = !text;
}

let noticeOwner = null;

/** A message at the top of the page. */
export function notice(text, owner = null) {
  noticeOwner = owner;
  say(byId("notice"), text);
}

/** Take the message down, if it is this owner's. */
export const withdrawNotice = (owner) => owner === noticeOwner && notice(null);

/** Tell screen readers. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** Hand the visitor a Blob or an address as a file. */
export function download(name, content) {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content;
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
