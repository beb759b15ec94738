// Boxes that take numbers, and the marks shown beside them.

import { el, fill } from "../dom.js";
import { t } from "../wording.js";

// The server's words for a right answer say so themselves.
const RESULTS = {
  right: ["✓"],
  follows: ["↳", t("Follows on.")],
  wrong: ["✗", t("Not right.")],
  blank: ["…", t("Not finished.")],
};

/** Keep "y = 1", "w·x + b" and "(2, 1, 3)" each on one line. */
export const unbroken = (text) =>
  text.replace(/\([^()]{1,24}\)|(?<=^| )\S\S? = |w·x \+ b/g, (found) =>
    found.replaceAll(" ", "\u00a0"),
  );

/** `label` is for a screen reader, where several boxes share one title. */
export const box = (name, title, label = title) =>
  el(
    "label",
    { class: "box" },
    el("span", {}, title),
    el("input", {
      name,
      "aria-label": label,
      inputmode: "decimal",
      enterkeyhint: "next",
      autocomplete: "off",
    }),
  );

/** A number that is given, laid out like a box. */
export const given = (title, value) =>
  el("div", { class: "box" }, el("span", {}, title), el("b", {}, value));

/** Fill in boxes, by name, as one keystroke would. */
export function type(form, texts) {
  for (const [name, text] of Object.entries(texts)) form.elements[name].value = text;
  form.elements[Object.keys(texts)[0]].dispatchEvent(new Event("input", { bubbles: true }));
}

/** A phone's number pad may have no minus sign. This key flips the sign in the box being typed in. */
export function signKey() {
  const flip = (event) => {
    event.preventDefault(); // keeps the focus, and with it the number pad
    const field = document.activeElement;
    if (!field.matches("[inputmode]")) return;
    const [, minus, digits] = field.value.match(/^\s*(?:([-−–])|\+)?\s*(.*)/);
    type(field.form, { [field.name]: minus ? digits : `−${digits}` });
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
    fill(
      node.querySelector(".mark"),
      result && [
        el("b", {}, el("i", { "aria-hidden": "true" }, sign), name && el("span", {}, name, " ")),
        el("span", {}, unbroken(explanation)),
      ],
    );
    // A tick is enough for a right line of a table.
    node.classList.toggle("explained", Boolean(name || (sign && !node.matches(".step"))));
  }
}

/** Put a refusal's message beside the box that it names. */
export function pointAt(form, { box: name }) {
  const field = form.elements[name];
  if (!field) return;
  field.setAttribute("aria-invalid", "true");
  field.closest("[data-marked]").append(form.querySelector("[data-error]"));
}

/** Only for a refusal that the student has just asked for: any other may come while they type. */
export const focusRefused = (form) => form.querySelector("[aria-invalid]")?.focus();

/** Show values faintly in the empty boxes. */
export function suggest(form, known) {
  for (const field of form.querySelectorAll("[inputmode]"))
    field.placeholder = known[field.name] ?? "";
  for (const field of form.querySelectorAll(".choice input"))
    field.classList.toggle("true", known[field.name] === field.value);
  for (const field of form.querySelectorAll("select"))
    field.options[0].text =
      [...field.options].find((option) => option.value === known[field.name])?.text ?? "?";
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
