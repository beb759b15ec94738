// The example, the rate, the epochs and the conventions.

import { byId, el, fill } from "../dom.js";

const DATA_KEYS = ["inputs", "targets", "logic", "table", "sample", "input_columns"];

const sorted = (object) => JSON.stringify(Object.entries(object).sort());

export function settings(lab) {
  const { defaults, examples, presets } = lab.setup;
  const fields = [...lab.root.querySelectorAll("[data-setting], [data-settings] [name]")];
  const example = lab.$("[name=example]");
  const preset = lab.$("[name=preset]");
  const pin = lab.$("[data-pin]");
  let book = null;
  const chosen = (list, select) => list.find(({ key }) => key === select.value);

  for (const field of fields) {
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? field.checked : field.value;
      const unset = field.matches("select") && !value;
      lab.edit({ [field.name]: unset ? undefined : value }, { typed: field.type === "text" });
    });
  }
  example.addEventListener("input", () => {
    // A teacher's book outlasts the example, unless the example is about its own arithmetic.
    const { experiment } = chosen(examples, example);
    const keepsBook =
      book && book === chosen(presets, preset) && !experiment.arithmetic && !experiment.sample;
    lab.replace({ ...experiment, ...(keepsBook && { ...book.settings, preset: book.key }) });
  });
  preset.addEventListener("input", () => {
    const { key, settings } = chosen(presets, preset);
    const before = presets.find((each) => each.key === lab.state.experiment.preset);
    const undone = Object.keys(before?.settings ?? {}).map((name) => [name, undefined]);
    book = preset.selectedIndex ? chosen(presets, preset) : null;
    // The server fills in `practical`, whose rate depends on the rows.
    const own = Object.entries(settings).map(([name, value]) => [
      name,
      key === "practical" ? undefined : value,
    ]);
    lab.edit({ scaling: undefined, ...Object.fromEntries([...undone, ...own]), preset: key });
  });
  const pinnable = () =>
    lab.run.experiment === lab.state.experiment ? lab.stored.experiment : lab.run.experiment;
  pin.addEventListener("click", () =>
    lab.look({ pinned: lab.state.pinned ? undefined : lab.run && pinnable() }),
  );
  const folds = [...lab.root.querySelectorAll("[data-fold]")];
  function unfold(opened) {
    for (const button of folds) {
      button.setAttribute("aria-expanded", button === opened);
      byId(button.dataset.fold).hidden = button !== opened;
    }
  }
  for (const button of folds)
    button.addEventListener("click", () => unfold(button.ariaExpanded === "true" ? null : button));
  lab.root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    folds.find((button) => button.ariaExpanded === "true")?.focus();
    unfold(null);
  });

  function show({ experiment, pinned }) {
    const all = {
      ...defaults,
      ...presets.find(({ key }) => key === experiment.preset)?.settings,
      // What `practical` means depends on the rows, so it is the server that says.
      ...(lab.run?.preset === "practical" && { ...lab.run.settings, multiclass: null }),
      ...experiment,
    };
    for (const field of fields) {
      const value = all[field.name] ?? "";
      if (field.type === "checkbox") field.checked = value;
      else if (field.value !== String(value)) field.value = value;
    }
    const same = examples.find((each) => sorted(each.experiment) === sorted(experiment));
    const alike = examples.find((each) =>
      DATA_KEYS.every(
        (key) => JSON.stringify(each.experiment[key]) === JSON.stringify(experiment[key]),
      ),
    );
    example.querySelector("[hidden]").text = alike ? `${alike.title} (edited)` : "Your own";
    example.value = same?.key ?? "";
    // Several books share conventions, so the one that was picked stays picked.
    const fits = (each) =>
      each &&
      Object.entries(each.settings).every(([key, value]) => String(all[key]) === String(value));
    if (!fits(chosen(presets, preset)))
      preset.value = presets.find(fits)?.key ?? (all.preset === "practical" ? all.preset : "");
    pin.textContent = pinned ? "Unpin" : "Pin to compare";
  }

  return {
    fill: show,
    report({ rule, arithmetic, settings }) {
      show(lab.state);
      // Whatever changes the numbers must show while the conventions are folded away.
      const { start, shuffle, scaling, keep, seed } = settings;
      const seeded = [start === "random" && "random start", shuffle && "shuffled"].filter(Boolean);
      const facts = [
        arithmetic,
        ...seeded,
        seeded.length && `seed ${seed}`,
        scaling !== "none" && "scaled",
        keep !== "last" && keep,
        settings.margin !== "0" && `margin ${settings.margin}`,
      ];
      fill(lab.$("[data-rule]"), rule.formula, el("small", {}, facts.filter(Boolean).join(", ")));
      lab.$("[data-rule-words]").textContent = rule.words.join(" ");
    },
  };
}
