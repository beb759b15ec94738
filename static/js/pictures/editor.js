// "Your drawings": naming classes, and drawing their examples. The state's `draft` is on its pad.

import { el, fill } from "../dom.js";
import { LARGEST_SIDE, SMALLEST_SIDE, blank, createPad, isBlank, isDrawing } from "../pad.js";
import { t } from "../wording.js";
import { NAMES, classesOf, onGrid, resized, withClass, withPicture } from "./drawings.js";
import { drawingSquare } from "./images.js";

export function editor(lab) {
  const [dialog, list, sides, hint, addClass] = [
    "editor",
    "classes",
    "side",
    "editor-hint",
    "add-class",
  ].map((name) => lab.$(`[data-${name}]`));
  const drawings = () => lab.state.experiment.drawings;
  const edit = (changed, options) => lab.edit({ drawings: changed }, { step: 0, ...options });
  const setDraft = (draft) =>
    lab.store.change({ draft: draft && !isBlank(draft) ? draft : undefined });
  const pad = createPad({ side: 16, label: t("A new example."), onStroke: setDraft });
  lab.$("[data-editor-pad]").replaceWith(pad.node);

  let resizing = null;

  for (let side = SMALLEST_SIDE; side <= LARGEST_SIDE; side++)
    sides.append(el("option", { value: side }, `${side} × ${side}`));
  sides.addEventListener("input", () => {
    const [side, { draft, test }, old] = [Number(sides.value), lab.state, drawings().side];
    const moved = (drawing) => (isDrawing(drawing, old) ? resized(drawing, side) : undefined);
    // Going through the list by its arrows must not blur the drawings again at every size.
    if (resizing?.result !== drawings()) resizing = { source: drawings() };
    resizing.result =
      side === resizing.source.side ? resizing.source : onGrid(resizing.source, side);
    edit(resizing.result, { also: { draft: moved(draft), test: moved(test) } });
  });
  lab.$("[data-clear-draft]").addEventListener("click", () => setDraft(undefined));
  addClass.addEventListener("click", () => {
    const { classes } = drawings();
    const name = NAMES.find((free) => classes.every((each) => each.name !== free));
    edit({ ...drawings(), classes: [...classes, { name, pictures: [] }] });
    list.lastElementChild.querySelector("input").select();
  });

  function add(label) {
    if (isBlank(pad.drawing)) return;
    edit(withPicture(drawings(), label, pad.drawing), { also: { draft: undefined } });
  }

  /** A class's row is made once, so that its fields keep the focus. */
  function row(label) {
    const oninput = ({ target }) =>
      edit(withClass(drawings(), label, { name: target.value }), { typed: true });
    const remove = () =>
      edit({ ...drawings(), classes: drawings().classes.filter((_, at) => at !== label) });
    const name = t("Name of class {number}", { number: label + 1 });
    return el(
      "div",
      { class: "drawn-class" },
      el("input", { "aria-label": name, maxlength: 40, autocomplete: "off", oninput }),
      el("button", { type: "button", class: "add", onclick: () => add(label) }),
      el(
        "button",
        { type: "button", class: "quiet", "data-once": true, onclick: remove },
        t("Remove"),
      ),
      el("div", { class: "drawn" }),
    );
  }

  function showClass({ name, pictures }, label, all) {
    const [field, adder, remover, drawn] = (list.children[label] ?? list.appendChild(row(label)))
      .children;
    const remove = (at) => () => {
      edit(withClass(drawings(), label, { pictures: pictures.filter((_, other) => other !== at) }));
      adder.focus({ preventScroll: true });
    };
    const thumbnail = (picture, at) => {
      const words = t("Delete drawing {number} of {name}", { number: at + 1, name });
      const look = { type: "button", title: words, "aria-label": words, "data-once": true };
      return el("button", { ...look, onclick: remove(at) }, drawingSquare(picture));
    };
    if (field.value !== name) field.value = name;
    adder.textContent = t("Add to {name}", { name });
    remover.hidden = all.length <= 2;
    remover.ariaLabel = t("Remove {name}", { name });
    if (drawn.dataset.shows !== String([name, pictures])) fill(drawn, pictures.map(thumbnail));
    drawn.dataset.shows = [name, pictures];
  }

  function show(state) {
    const classes = classesOf(state);
    if (!drawings()) return dialog.close();
    const { side } = drawings();
    const names = new Set(classes.map(({ name }) => name.trim()).filter(Boolean));
    while (list.children.length > classes.length) list.lastElementChild.remove();
    classes.forEach(showClass);
    pad.show(isDrawing(state.draft, side) ? state.draft : blank(side));
    sides.value = side;
    addClass.disabled = classes.length >= NAMES.length;
    hint.className = names.size < classes.length ? "mistake" : "hint";
    hint.textContent =
      names.size < classes.length
        ? t("Give each class a name of its own.")
        : t("Draw, then add it to its class. Five of each is a start.");
  }

  lab.openEditor = (label = 0) => {
    dialog.showModal();
    show(lab.state);
    list.children[label]?.querySelector(".add").focus();
  };

  return { fill: (state) => dialog.open && show(state) };
}
