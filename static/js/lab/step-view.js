// The step in words and numbers, on the page and for screen readers.

import { announce, el, fill } from "../dom.js";
import { whole } from "../wording.js";
import { weightsOf } from "./names.js";

export function stepView(lab) {
  const chooser = lab.$("[data-output]");
  chooser.addEventListener("input", () => lab.look({ output: Number(chooser.value) }));

  function title({ number, step }) {
    const total = whole(lab.run.step_count);
    if (!step) return "Before the first step";
    if (step.row === null) return `Epoch ${whole(number)} of ${total}`;
    return `Step ${whole(number)} of ${total}: epoch ${whole(step.epoch)}, row ${whole(step.row + 1)}`;
  }

  function lines({ step, states, asking, last }) {
    const own = step?.outputs[lab.output];
    const now = weightsOf(states[lab.output]);
    if (!own) return [`The run starts from ${now}.`, `The rule is ${lab.run.rule.formula}.`];
    if (asking) {
      const question = step.inputs
        ? [
            `x = (${step.inputs.slice(0, -1).join(", ")}), and the target is ${own.target}.`,
            "What is the sum? Do the weights change?",
          ]
        : ["Which rows are wrong? How do the weights change?"];
      return [`${now}.`, ...question];
    }
    const keep =
      last && { pocket: "The pocket holds", averaged: "The average is" }[lab.run.settings.keep];
    if (keep) return [...own.lines.slice(0, 2), `${keep} ${now}.`];
    return step.inputs ? own.lines : [...own.lines, `Now ${now}.`];
  }

  return {
    fill: ({ predict }) =>
      lab.$("[data-action=predict]").setAttribute("aria-pressed", Boolean(predict)),
    report({ output_names: names }) {
      chooser.hidden = names.length < 2;
      fill(
        chooser,
        names.map((name, value) => el("option", { value, selected: value === lab.output }, name)),
      );
    },
    frame(moment) {
      const [heading, told] = [title(moment), lines(moment)];
      const wrong = !moment.asking && moment.step?.outputs[lab.output].mistakes > 0;
      const example = el(
        "span",
        { class: "present-only" },
        `${lab.$("[name=example] :checked").text} · `,
      );
      fill(
        lab.$("[data-step-title]"),
        example,
        heading,
        wrong && el("span", { class: "mistake" }, " ✗"),
      );
      fill(
        lab.$("[data-step-lines]"),
        told.map((line) => el("p", {}, line)),
      );
      lab.$("[data-scrub]").setAttribute("aria-valuetext", heading);
      announce(
        [`${heading}.`, ...told, moment.last ? lab.run.verdicts[lab.output]?.sentence : ""].join(
          " ",
        ),
      );
    },
  };
}
