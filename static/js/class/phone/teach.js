// “Teach it” on a phone: write an email or draw a picture, and say what it is.

import { el, fill, notice } from "../../dom.js";
import { blank, createPad, isBlank, isDrawing } from "../../pad.js";
import { t } from "../../wording.js";
import { button, exampleOf } from "../parts.js";

function emailBox({ longest }, phone) {
  const field = el("textarea", { rows: 3, maxlength: longest, "aria-label": t("Your email") });
  field.value = phone.draft ?? "";
  field.addEventListener("input", () => (phone.draft = field.value));
  return {
    title: t("Write an email, and say what it is."),
    ifEmpty: t("Write an email first."),
    nodes: field,
    read: () => field.value.trim() && { text: field.value.trim() },
    clear: () => (phone.draft = field.value = ""),
  };
}

function drawingPad({ side }, phone) {
  const pad = createPad({ side, label: t("Your picture."), onStroke: (it) => (phone.draft = it) });
  const clear = () => pad.show((phone.draft = blank(side)));
  if (isDrawing(phone.draft, side)) pad.show(phone.draft);
  return {
    title: t("Draw a picture, and say what it is."),
    ifEmpty: t("Draw a picture first."),
    nodes: [pad.node, button(t("Clear"), clear, { class: "quiet" })],
    read: () => !isBlank(pad.drawing) && { pixels: pad.drawing },
    clear,
  };
}

export function teach(activity, phone) {
  const { labels, most, side } = activity;
  const maker = (side ? drawingPad : emailBox)(activity, phone);
  const list = el("ul", {
    class: side ? "sent drawings" : "sent",
    "aria-label": t("What you sent"),
  });
  let examples = [];

  function add(label) {
    const example = maker.read();
    if (!example) return notice(maker.ifEmpty);
    if (examples.length >= most)
      return notice(t("You can send {most}. Remove one first.", { most }));
    maker.clear();
    phone.send([...examples, { label, ...example }]);
  }

  const sendAs = (name) => t("Send as {name}", { name });
  const adders = labels.map((name, label) =>
    button(labels.length > 2 ? name : sendAs(name), () => add(label), {
      class: "primary",
      "aria-label": sendAs(name),
    }),
  );
  const form = el("div", { class: "stack" }, maker.nodes, el("div", { class: "labels" }, adders));

  return {
    nodes: [
      el("h1", {}, maker.title),
      el("p", { class: "hint" }, t("The teacher sees it first. Use no names.")),
      form,
      list,
    ],
    show({ open, mine, unsent }) {
      examples = unsent ?? mine ?? [];
      form.hidden = !open;
      const item = (example, at) =>
        el(
          "li",
          { class: "piece" },
          el("b", {}, labels[example.label]),
          exampleOf(example, labels[example.label]),
          open &&
            button("×", () => phone.send(examples.toSpliced(at, 1)), {
              class: "quiet",
              "aria-label": t("Remove number {number}", { number: at + 1 }),
            }),
        );
      fill(list, examples.map(item));
    },
  };
}
