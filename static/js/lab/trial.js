// Trying inputs on the trained network.

import { channel } from "../api.js";
import { el, fill } from "../dom.js";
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
  let prediction = null;

  function show() {
    const names = lab.run.output_names;
    const result = ({ output, tie }, which) =>
      `${names[which]} = ${output}${tie ? " (a tie)" : ""}`;
    fill(
      answer,
      prediction && [
        el(
          "p",
          {},
          el(
            "strong",
            {},
            prediction.class
              ? `Class: ${prediction.class}`
              : prediction.outputs.map(result).join(", "),
          ),
        ),
        el("p", {}, prediction.outputs[lab.output].formula),
      ],
    );
  }

  async function predict() {
    const { experiment } = lab.run;
    const row = [...fields.querySelectorAll("input")].map((field) => field.value);
    const told = await ask("predict", { rows: [row] });
    if (experiment !== lab.run.experiment) return;
    prediction = told?.predictions[0];
    show();
  }

  fields.addEventListener("input", predict);

  return {
    report(run) {
      const { experiment } = run;
      const names = inputNames(run).given;
      if (fields.dataset.names !== names.join("\n")) {
        fields.dataset.names = names.join("\n");
        fill(
          fields,
          names.map((name) =>
            el("label", { class: "inline" }, name, el("input", { value: 1, autocomplete: "off" })),
          ),
        );
      }
      if (asked !== experiment) {
        asked = experiment;
        prediction = null;
        predict();
      }
      show();
    },
  };
}
