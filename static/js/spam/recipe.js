// The recipe's switches and settings, and what each switch would do to the errors.

import { embedded } from "../dom.js";
import { counted, whole } from "../wording.js";

const SETTINGS = ["epochs", "held_out", "seed"];

export function mountRecipe(root, current, onEdit) {
  const panel = root.querySelector('[data-panel="recipe"]');
  const field = (name) => panel.querySelector(`[name="${name}"]`);
  const switches = [...panel.querySelectorAll('[name="switches"]')];
  const choose = panel.querySelector("#spam-choose");
  const { recipes } = embedded("spam-setup");

  panel.addEventListener("click", ({ target }) => {
    if (target.dataset.recipe) onEdit({ switches: recipes[target.dataset.recipe] });
  });

  panel.addEventListener("change", ({ target }) => {
    if (target === choose)
      onEdit({
        words: choose.checked
          ? field("words").value ||
            current()
              .weights.map(([word]) => word)
              .join(" ")
          : null,
      });
    else if (switches.includes(target))
      onEdit({ switches: switches.filter((box) => box.checked).map((box) => box.value) });
    else onEdit({ [target.name]: target.value });
  });

  function show(state) {
    for (const box of switches) box.checked = state.switches.includes(box.value);
    const on = String(switches.filter((box) => box.checked).map((box) => box.value));
    for (const button of panel.querySelectorAll("[data-recipe]")) {
      button.setAttribute("aria-pressed", String(recipes[button.dataset.recipe]) === on);
    }
    for (const name of SETTINGS) field(name).value = state[name];
    choose.checked = state.words !== null;
    field("words").value = state.words ?? field("words").value;
    field("words").parentElement.hidden = state.words === null;
  }

  /** `errors` has the held-out errors with each switch flipped, or is null while they are unknown. */
  function showEffects(errors, now) {
    const caption = errors
      ? `${counted(now, "held-out error")} now. With one change:`
      : "Each switch changes one thing.";
    panel.querySelector("#spam-effects").textContent = caption;
    for (const box of switches) {
      const effect = panel.querySelector(`[data-effect="${box.value}"]`);
      const then = errors?.[box.value];
      const [arrow, kind] = [
        [" ▼", "good"],
        ["", ""],
        [" ▲", "mistake"],
      ][Math.sign(then - now) + 1] ?? ["", ""];
      effect.textContent = errors ? `${whole(then)} if ${box.checked ? "off" : "on"}${arrow}` : "";
      effect.className = `effect ${kind}`;
    }
  }

  function addTo(form, state) {
    form.append("switches", state.switches.join(","));
    if (state.words !== null) form.append("words", state.words);
    for (const name of SETTINGS) form.append(name, state[name]);
    return form;
  }

  return { show, showEffects, addTo };
}
