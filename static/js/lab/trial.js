// Trying inputs on the trained network.

import { channel } from "../channel.js";
import { el, fill } from "../dom.js";
import { t } from "../wording.js";
import { askAboutRun } from "./kept-run.js";
import { inputNames } from "./names.js";

export function trial(lab) {
  const fields = lab.$("[data-trial-inputs]");
  const answer = lab.$("[data-trial-answer]");
  const ask = channel(lab.$("[data-panel=trial]"), {
    send: (route, question, options) =>
      askAboutRun(
        lab.run,
        route,
        question,
        { ...question, experiment: lab.run.experiment },
        options,
      ),
  });
  let asked = null;

  function show({ class: name, outputs }, { output_names: names }) {
    const result = ({ output, tie }, j) =>
      tie ? t("{name} = {output} (a tie)", { name: names[j], output }) : `${names[j]} = ${output}`;
    fill(
      answer,
      el(
        "p",
        {},
        el("strong", {}, name ? t("Class: {name}", { name }) : outputs.map(result).join(", ")),
      ),
      outputs.map(({ formula }, j) => el("p", {}, outputs.length > 1 && `${names[j]}: `, formula)),
    );
  }

  async function predict() {
    const { run } = lab;
    const row = [...fields.querySelectorAll("input")].map((field) => field.value);
    const told = await ask("predict", { rows: [row] });
    if (told) show(told.predictions[0], run);
  }

  fields.addEventListener("input", predict);

  return {
    report(run) {
      if (asked === run || !lab.stage.isOpen("numbers")) return;
      asked = run;
      const names = inputNames(run).given;
      if (fields.dataset.names !== names.join("\n")) {
        fields.dataset.names = names.join("\n");
        const field = (name) =>
          el("label", { class: "inline" }, name, el("input", { value: 1, autocomplete: "off" }));
        fill(fields, names.map(field));
      }
      fill(answer);
      predict();
    },
  };
}
