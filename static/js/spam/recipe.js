// The recipe's switches and settings, and what each switch would do to the errors.

import { channel } from "../channel.js";
import { embedded } from "../dom.js";
import { whenChanged } from "../when-changed.js";
import { t, tn } from "../wording.js";
import { emailsOf, errorsOf } from "./score.js";

const SETTINGS = ["epochs", "held_out", "seed"];

/** The recipe as the fields of a training's form. */
export const recipeFields = (state) => [
  ["switches", state.switches.join(",")],
  ...(state.words === null ? [] : [["words", state.words]]),
  ...SETTINGS.map((name) => [name, state[name]]),
];

export function mountRecipe(root, current, onEdit) {
  const panel = root.querySelector("[data-panel=recipe]");
  const field = (name) => panel.querySelector(`[name="${name}"]`);
  const switches = [...panel.querySelectorAll("[name=switches]")];
  const choose = panel.querySelector("#spam-choose");
  const caption = panel.querySelector("#spam-effects");
  const askEffects = channel(caption, { unasked: true });
  const { recipes } = embedded("spam-setup");
  const ticked = () => switches.filter((box) => box.checked).map((box) => box.value);
  let tried = null;

  panel.addEventListener("click", ({ target }) => {
    if (target.dataset.recipe) onEdit({ switches: recipes[target.dataset.recipe] });
  });

  panel.addEventListener("change", ({ target }) => {
    const handWords = current().weights.map(([word]) => word);
    if (target === choose)
      onEdit({ words: choose.checked ? field("words").value || handWords.join(" ") : null });
    else if (switches.includes(target)) onEdit({ switches: ticked() });
    else onEdit({ [target.name]: target.value });
  });

  // A field counts once it is left, so an answer that arrives meanwhile must not write over it.
  const showFields = whenChanged((words, ...settings) => {
    SETTINGS.forEach((name, at) => (field(name).value = settings[at]));
    choose.checked = words !== null;
    field("words").value = words ?? field("words").value;
    field("words").parentElement.hidden = words === null;
  });

  function show(state) {
    for (const box of switches) box.checked = state.switches.includes(box.value);
    for (const button of panel.querySelectorAll("[data-recipe]"))
      button.ariaPressed = String(recipes[button.dataset.recipe]) === String(ticked());
    showFields(state.words, ...SETTINGS.map((name) => state[name]));
  }

  /** `errors` has the held-out errors with each switch flipped, or is null while they are unknown. */
  function showErrors(errors, now) {
    caption.textContent = errors
      ? tn(
          "{count} held-out error now. With one change:",
          "{count} held-out errors now. With one change:",
          now,
        )
      : t("Each switch changes one thing.");
    for (const box of switches) {
      const effect = panel.querySelector(`[data-effect="${box.value}"]`);
      const count = errors?.[box.value];
      const words = box.checked ? t("{count} if off", { count }) : t("{count} if on", { count });
      effect.textContent = errors ? words : "";
      effect.className = `effect ${count < now ? "good" : count > now ? "mistake" : ""}`;
    }
  }

  /** This trains once more for each switch, so it is done only for a recipe that is on show. */
  async function showEffects(training, onShow) {
    if (training === tried) return;
    askEffects.cancel();
    showErrors((tried = null));
    if (!onShow || !training || !emailsOf(training.test)) return;
    tried = training;
    const answer = await askEffects("api/spam/effects", training.form());
    if (answer) showErrors(answer.errors, errorsOf(training.test));
  }

  showErrors(null);
  return { show, showEffects };
}
