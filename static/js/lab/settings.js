// The example, the rate, the epochs and the conventions.

import { el, fill } from "../dom.js";

const sorted = (object) => JSON.stringify(Object.entries(object).sort());

export function settings(lab) {
  const { defaults, examples, presets } = lab.setup;
  const fields = [...lab.root.querySelectorAll("[data-setting], [data-settings] [name]")];
  const example = lab.$("[name=example]");
  const preset = lab.$("[name=preset]");
  const pin = lab.$("[data-pin]");
  const chosen = (list, select) => list.find(({ key }) => key === select.value);

  for (const field of fields) {
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? field.checked : field.value;
      const unset = field.name === "arithmetic" && !value;
      lab.edit({ [field.name]: unset ? undefined : value }, { typed: field.type === "text" });
    });
  }
  example.addEventListener("input", () => lab.replace(chosen(examples, example).experiment));
  preset.addEventListener("input", () => lab.edit(chosen(presets, preset).settings));
  pin.addEventListener("click", () => lab.look({ pinned: lab.state.pinned ? undefined : lab.run?.experiment }));
  for (const button of lab.root.querySelectorAll("[data-fold]")) {
    button.addEventListener("click", () => {
      const fold = document.getElementById(button.dataset.fold);
      fold.hidden = !fold.hidden;
      button.setAttribute("aria-expanded", !fold.hidden);
    });
  }

  return {
    fill({ experiment, pinned }) {
      const all = { ...defaults, ...presets.find(({ key }) => key === experiment.preset)?.settings, ...experiment };
      for (const field of fields) {
        const value = all[field.name] ?? "";
        if (field.type === "checkbox") field.checked = value;
        else if (field.value !== String(value)) field.value = value;
      }
      example.value = examples.find((each) => sorted(each.experiment) === sorted(experiment))?.key ?? "";
      // Several books share conventions, so the one that was picked stays picked.
      const fits = (each) => each && Object.entries(each.settings).every(([key, value]) => String(all[key]) === String(value));
      if (!fits(chosen(presets, preset))) preset.value = presets.find(fits)?.key ?? "";
      pin.setAttribute("aria-pressed", Boolean(pinned));
    },
    report({ rule, arithmetic, experiment }) {
      const seeded = experiment.start === "random" || experiment.shuffle ? `, seed ${experiment.seed ?? defaults.seed}` : "";
      fill(lab.$("[data-rule]"), rule.formula, " ", el("small", {}, arithmetic + seeded));
      lab.$("[data-rule-words]").textContent = rule.words.join(" ");
    },
  };
}
