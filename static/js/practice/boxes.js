// Boxes that take numbers, and the marks shown beside them.

import { el, fill } from "../dom.js";

const RESULTS = { right: ["✓", "Right"], follows: ["↳", "Follows on"], wrong: ["✗", "Not right"] };

/** Keep "y = 1", "w·x + b" and "(2, 1, 3)" each on one line. */
export const unbroken = (text) =>
  text.replace(/\([^()]{1,24}\)|(?<=^| )\S\S? = |w·x \+ b/g, (found) =>
    found.replaceAll(" ", "\u00a0"),
  );

/** `within` completes the label for a screen reader, where several boxes share one title. */
export const box = (name, title, within = "") =>
  el(
    "label",
    { class: "box" },
    el("span", {}, title),
    el("input", {
      name,
      "aria-label": title + within,
      inputmode: "decimal",
      enterkeyhint: "next",
      autocomplete: "off",
    }),
  );

/** A number that is given, laid out like a box. */
export const given = (title, value) =>
  el("div", { class: "box" }, el("span", {}, title), el("b", {}, value));

/** Set a field as typing would. */
export function type(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A phone's number pad may have no minus sign. This key flips the sign in the box being typed in. */
export function signKey() {
  const flip = (event) => {
    event.preventDefault(); // keeps the focus, and with it the number pad
    const field = document.activeElement;
    if (field.matches("[inputmode]"))
      type(field, /^[-−]/.test(field.value) ? field.value.slice(1) : `−${field.value}`);
  };
  // A keyboard has its own minus, so this is for fingers alone.
  return el(
    "span",
    {
      class: "button sign-key",
      "aria-hidden": "true",
      onpointerdown: flip,
      onmousedown: (event) => event.preventDefault(),
    },
    "±",
  );
}

/** One marked part of an answer: its content, then a place for the mark. */
export const part = (attributes, ...children) =>
  el("div", { "data-marked": true, ...attributes }, children, el("p", { class: "mark" }));

export const filledIn = (form) =>
  Object.fromEntries([...new FormData(form)].filter(([, text]) => text.trim()));

export function fillIn(form, answer) {
  for (const field of form.querySelectorAll("[name]")) {
    if (field.matches("[type=radio], [type=checkbox]"))
      field.checked = answer[field.name] === field.value;
    else field.value = answer[field.name] ?? "";
  }
}

export function showMarks(form, marks) {
  for (const [at, node] of [...form.querySelectorAll("[data-marked]")].entries()) {
    const { result = "", explanation = "" } = marks[at] ?? {};
    const [sign, name] = RESULTS[result] ?? [];
    node.dataset.result = result;
    const words = unbroken(explanation.replace(/^Right\.\s*/, ""));
    fill(
      node.querySelector(".mark"),
      result && [
        el("b", {}, el("i", { "aria-hidden": "true" }, sign), el("span", {}, `${name}. `)),
        el("span", {}, words),
      ],
    );
    node.classList.toggle("explained", Boolean(words));
  }
}

/** Put a refusal's message beside the box that it names. */
export function pointAt(form, { box: name }) {
  const field = form.elements[name];
  if (!field) return;
  field.setAttribute("aria-invalid", "true");
  field.closest("[data-marked]").append(form.querySelector("[data-error]"));
  field.focus();
}

/** Swap the boxes of a form, and keep its place for errors, which `pointAt` may have moved in. */
export function replaceBoxes(holder, ...children) {
  const error = holder.closest("form").querySelector("[data-error]");
  error.hidden = true;
  holder.after(error);
  fill(holder, children);
}

/** Enter moves on to the next empty box of a part, and checks the answer from its last. */
export function moveOnWithEnter(form) {
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[inputmode]")) return;
    const fields = [
      ...(event.target.closest(".step") ?? form).querySelectorAll("[inputmode], select"),
    ];
    const next = fields.slice(fields.indexOf(event.target) + 1).find((field) => !field.value);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
