// The copy of the email that lies under its box, with each word tinted by its pull.

import { arrange, el } from "../dom.js";

export const LONG_EMAIL = 60;
// With few shades, most words keep theirs when the largest term changes.
const SHADES = 8;
// Every key lays out every tinted word again, so a long email is tinted only where it is in view,
// in strides of this many characters.
const STRIDE = 2_500;

const shade = (tint) => (Math.sign(tint) * Math.ceil(Math.abs(tint) * SHADES)) / SHADES;

/** A piece of an email. With a `tint`, from −1 to 1, it is marked. */
export function tinted({ text, tint }) {
  if (tint == null) return new Text(text);
  const mark = el("mark", { class: ["hammy", "still", "spammy"][Math.sign(tint) + 1] }, text);
  if (tint) mark.style.setProperty("--tint", Math.abs(tint));
  return mark;
}

/** How many items, up to `most`, pass a test one after another. */
function leading(most, passes) {
  let count = 0;
  while (count < most && passes(count)) count++;
  return count;
}

/** A judgement's pieces as { text, tint? }. Only three strides from `first` are tinted. */
function piecesFrom(first, { pieces, tints }) {
  const [before, near, after] = [{ text: "" }, [], { text: "" }];
  let at = 0;
  for (const [text, term] of pieces) {
    if (at + text.length <= first) before.text += text;
    else if (at > first + 3 * STRIDE) after.text += text;
    else near.push({ text, tint: term === null ? undefined : shade(tints[term]) });
    at += text.length;
  }
  return [before, ...near, after].filter(({ text }) => text);
}

/** `follow()` takes up a change to the box. `show(judgement)` tints it, or with null does not. */
export function mountTinting(box, copy) {
  const letter = box.parentElement;
  let pieces = []; // { text, tint?, node }
  let judged = null;

  /** How far down the screen a character of the email is. */
  function levelOf(character) {
    let [at, offset] = [0, character];
    while (offset >= pieces[at].text.length) offset -= pieces[at++].text.length;
    const text = pieces[at].node.firstChild ?? pieces[at].node;
    const range = new Range();
    range.setStart(text, offset);
    range.setEnd(text, offset + 1);
    return range.getBoundingClientRect().top;
  }

  /** The first character of the stride that is in view. Typing within a stride does not move it. */
  function firstInView() {
    const strides = Math.floor((copy.textContent.length - 1) / STRIDE);
    return (
      STRIDE *
      leading(strides, (at) => levelOf((at + 1) * STRIDE) < letter.getBoundingClientRect().top)
    );
  }

  /** Swap all but the first `head` and the last `tail` pieces. A long email has thousands. */
  function splice(head, tail, middle) {
    const made = middle.map((piece) => ({ ...piece, node: tinted(piece) }));
    pieces = [...pieces.slice(0, head), ...made, ...pieces.slice(pieces.length - tail)];
    arrange(
      copy,
      pieces.map(({ node }) => node),
    );
    letter.classList.toggle("long", box.value.length > LONG_EMAIL);
  }

  /** The words on either side of an edit keep their tints until the server has seen it. */
  function follow() {
    judged = null;
    let rest = box.value;
    const head = leading(pieces.length, (at) => {
      const { text } = pieces[at];
      const kept = rest.startsWith(text);
      if (kept) rest = rest.slice(text.length);
      return kept;
    });
    const tail = leading(pieces.length - head, (at) => {
      const { text } = pieces.at(-1 - at);
      const kept = rest.endsWith(text);
      if (kept) rest = rest.slice(0, rest.length - text.length);
      return kept;
    });
    splice(head, tail, rest ? [{ text: rest }] : []);
  }

  function show(judgement) {
    judged = judgement;
    if (!judgement) return splice(0, 0, [{ text: box.value }]);
    const next = piecesFrom(firstInView(), judgement);
    const same = (at) =>
      pieces.at(at).text === next.at(at).text && pieces.at(at).tint === next.at(at).tint;
    const most = Math.min(pieces.length, next.length);
    const head = leading(most, same);
    const tail = leading(most - head, (at) => same(-1 - at));
    splice(head, tail, next.slice(head, next.length - tail));
  }

  const showAgain = () => judged && show(judged);
  letter.addEventListener("scroll", showAgain);
  new ResizeObserver(showAgain).observe(letter);
  return { follow, show };
}
