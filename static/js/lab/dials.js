// Setting two weights and a threshold by hand, with a challenge that notices when it is solved.

import { say } from "../dom.js";
import { signed, t, tn } from "../wording.js";
import { negated } from "./names.js";

const CHALLENGES = {
  beach: t(
    "A perceptron adds up the weights of what is true, and says “go” if the sum is above its threshold. Can you make it go only when it is sunny and a friend comes?",
  ),
  and: t("Can you make it AND?"),
  or: t("Can you make it OR?"),
  nand: t("Can you make it NAND?"),
  xor: t("Can you make it XOR?"),
};
// Where learning starts, once somebody has solved it by hand.
const UNSOLVED = { weights: [["2", "-1"]], bias: ["-3"] };

export function dials(lab) {
  const panel = lab.$("[data-dials]");
  const all = (selector) => [...panel.querySelectorAll(selector)];
  const [sliders, switches] = [all("[type=range]"), all("[name=input]")];
  const [status, onwards] = [lab.$("[data-solved]"), lab.$("[data-let-it-learn]")];
  const showValue = (slider, value) => (slider.nextElementSibling.textContent = signed(value));

  for (const slider of sliders) {
    slider.addEventListener("input", () => {
      const [w1, w2, threshold] = sliders.map(({ value }) => value);
      showValue(slider, slider.value);
      lab.edit({ weights: [[w1, w2]], bias: [negated(threshold)] }, { step: 0 });
      lab.plane.keepView();
    });
  }
  for (const box of switches) {
    box.addEventListener("input", () => {
      const wanted = String(switches.map(({ checked }) => Number(checked)));
      lab.look({ row: lab.run.rows.inputs.findIndex((row) => String(row) === wanted) });
    });
  }
  // Weights that are right already would leave it nothing to learn.
  const { play } = lab.stage.actions;
  lab.stage.actions.play = () => {
    if (!panel.hidden && !onwards.hidden) lab.edit(UNSOLVED, { step: 0 });
    play();
  };
  onwards.addEventListener("click", lab.stage.actions.play);

  return {
    fill({ dials, goal }) {
      panel.hidden = !dials;
      lab.root.toggleAttribute("data-by-hand", Boolean(dials));
      lab.root.dataset.goal = goal ?? "";
      say(lab.$("[data-challenge]"), Object.hasOwn(CHALLENGES, goal) ? CHALLENGES[goal] : null);
    },
    frame({ run, state: [own], step }) {
      if (!lab.state.dials || own.floats?.length !== 3) return;
      for (const [at, name] of all("[data-input-name]").entries())
        name.textContent = run.input_names[at % 2];
      // While a slider is being moved, it is ahead of the run.
      for (const [at, slider] of lab.upToDate ? sliders.entries() : []) {
        slider.value = at < 2 ? own.floats[at] : -own.floats[at];
        showValue(slider, at < 2 ? own.shown[at] : negated(own.written[at]));
      }
      const inputs = run.rows.inputs[step?.row ?? lab.state.row];
      for (const [at, box] of switches.entries()) box.checked = inputs?.[at] === "1";
      const wrong = own.wrong.length;
      status.hidden = !lab.state.goal || Boolean(step);
      status.className = wrong ? "mistake" : "good";
      status.textContent = wrong
        ? tn("✗ {count} of the four is wrong.", "✗ {count} of the four are wrong.", wrong)
        : t("✓ Solved! All four are right.");
      onwards.hidden = status.hidden || wrong > 0;
    },
  };
}
