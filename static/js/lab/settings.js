// The Settings drawer: the rate, the epochs, the conventions, and what the picture shows.

import { el, fill } from "../dom.js";
import { t } from "../wording.js";
import { pickingBook } from "./own-settings.js";

export function settings(lab) {
  const { defaults, presets } = lab.setup;
  const all = (selector) => [...lab.root.querySelectorAll(selector)];
  const fields = all("[data-settings] [name]");
  const [looks, notations, products] = ["look", "notation", "product"].map((name) =>
    all(`[data-${name}]`),
  );
  const [preset, pin] = [lab.$("[name=preset]"), lab.$("[data-pin]")];

  for (const field of fields) {
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? field.checked : field.value;
      const unset = field.matches("select") && !value;
      lab.edit({ [field.name]: unset ? undefined : value }, { typed: field.type === "text" });
    });
  }
  for (const box of looks)
    box.addEventListener("input", () => lab.look({ [box.dataset.look]: box.checked || undefined }));
  for (const box of notations) {
    // It is the same run, so it stays at its step.
    const notation = () =>
      box.checked === (box.dataset.notation === "threshold") ? "threshold" : undefined;
    box.addEventListener("input", () =>
      lab.edit({ notation: notation() }, { step: lab.store.step }),
    );
  }
  for (const box of products) {
    box.addEventListener("input", () => {
      const { products: before = [], weights } = lab.state.experiment;
      const others = before.filter((group) => String(group) !== box.dataset.product);
      const now = box.checked ? [...others, box.dataset.product.split(",").map(Number)] : others;
      // Weights for the inputs alone suit any products.
      const width = lab.run.picture.points[0].length;
      const plain = weights && lab.run.start_weights.weights.map((row) => row.slice(0, width));
      lab.edit({ products: now.length ? now : undefined, weights: plain });
    });
  }
  preset.addEventListener("input", () => lab.edit(pickingBook(lab, preset.value)));
  pin?.addEventListener("click", () =>
    lab.look({ pinned: lab.state.pinned ? undefined : lab.run?.experiment }),
  );

  function show({ experiment, pinned, ...state }) {
    // Some defaults depend on the rows, so it is the server that says.
    const decided = lab.upToDate || lab.run?.preset === "practical" ? lab.run.settings : {};
    const book = presets.find(({ key }) => key === experiment.preset);
    const values = { ...defaults, ...decided, ...(!lab.upToDate && book?.settings), ...experiment };
    for (const field of fields) {
      const value = values[field.name] ?? "";
      if (field.type === "checkbox") field.checked = value;
      else if (field.value !== String(value)) field.value = value;
    }
    lab.$("[name=arithmetic]").value = experiment.arithmetic ?? "";
    for (const box of looks) box.checked = Boolean(state[box.dataset.look]);
    for (const box of notations) box.checked = values.notation === box.dataset.notation;
    for (const box of products)
      box.checked = Boolean(
        experiment.products?.some?.((group) => String(group) === box.dataset.product),
      );
    const CONVENTIONS = ["rule", "coding", "tie", "update", "learn_bias", "margin"];
    const fits = ({ settings }) =>
      CONVENTIONS.every(
        (key) => !(key in settings) || String(values[key]) === String(settings[key]),
      );
    const named = presets.find(({ key }) => key === values.preset);
    preset.value = named && fits(named) ? named.key : "";
    if (pin) pin.textContent = pinned ? t("Unpin") : t("Pin to compare");
  }

  return {
    fill: show,
    report({ rule, arithmetic, settings, picture, verdicts }) {
      show(lab.state);
      // Whatever changes the numbers must show beside them.
      const { start, shuffle, scaling, keep, seed, margin } = settings;
      const facts = [
        `η = ${settings.rate}`,
        arithmetic === "exact" ? t("exact") : "float64",
        start === "random" && t("random start"),
        shuffle && t("shuffled"),
        (start === "random" || shuffle) && t("seed {seed}", { seed: String(seed) }),
        scaling !== "none" && t("scaled"),
        { pocket: t("pocket"), averaged: t("averaged") }[keep],
        margin !== "0" && t("margin {margin}", { margin }),
      ];
      fill(
        lab.$("[data-rule]"),
        rule.formula,
        " ",
        el("small", {}, facts.filter(Boolean).join(", ")),
      );
      lab.$("[data-rule-words]").textContent = rule.words.join(" ");
      const strip = lab.$("[data-products]");
      if (!strip) return;
      strip.hidden = picture.kind !== "plane" || picture.points[0].length !== 2;
      strip.classList.toggle("in-use", picture.products.length > 0);
      strip.classList.toggle("needed", verdicts[lab.output]?.kind === "impossible");
    },
  };
}
