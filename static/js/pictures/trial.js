// The test picture, judged as it is drawn by the weights on show. The state holds it as `test`.

import { showError } from "../channel.js";
import { el, fill } from "../dom.js";
import { askAboutRun } from "../lab/kept-run.js";
import { blank, createPad, isBlank, isDrawing } from "../pad.js";
import { t } from "../wording.js";
import { classesOf, withPictureOnlyIn } from "./drawings.js";
import { inkSquare, inputsOf, toneOf } from "./images.js";

const same = (one, other) => Object.keys(one).every((key) => one[key] === other?.[key]);

export function trial(lab) {
  const [wrong, shift, clear] = ["wrong", "shift", "clear"].map((name) => lab.$(`[data-${name}]`));
  const dialog = lab.$("[data-correction]");
  const pad = createPad({
    side: 16,
    label: t("A picture to test."),
    onDraw() {
      drawnAt = lab.player.step;
      keepUp();
    },
    onStroke: (drawing) => lab.store.change({ test: isBlank(drawing) ? undefined : drawing }),
  });
  lab.$("[data-test-pad]").replaceWith(pad.node);
  let answered = null; // the last { question, answer }
  let waiting = false;
  let drawnAt = null;

  function question() {
    const { run, number, asking, showsKept } = lab.moment ?? {};
    const picture = isBlank(pad.drawing) ? null : pad.drawing;
    if (!run || !lab.upToDate || !(picture || lab.state.shift)) return null;
    const step = showsKept ? null : number - Number(asking);
    return { run, picture, step, shift: Boolean(lab.state.shift) };
  }

  /** One question at a time. Dropping each for a newer one would leave a long stroke unjudged. */
  async function keepUp() {
    if (waiting) return;
    waiting = true;
    for (let asked; (asked = question()) && !same(asked, answered?.question);) {
      const { run, ...body } = asked;
      const answer = await askAboutRun(run, "judge", body, {
        ...body,
        experiment: run.experiment,
      }).catch((error) => showError(lab.root, error));
      answered = { question: asked, answer };
      if (lab.moment && lab.trial.onStage(lab.moment)) lab.player.repaint();
      else showAnswer();
    }
    waiting = false;
  }

  const latest = () => (question()?.run === answered?.question.run ? answered?.answer : null);

  function showAnswer() {
    const [answer, { run }, empty] = [latest(), lab, isBlank(pad.drawing)];
    const { said, tie, picture } = answer?.shifted ?? answer ?? {};
    const words = !answer
      ? ""
      : tie
        ? lab.player.step
          ? t("A tie")
          : t("Press Learn")
        : run.classes[said];
    const node = lab.$("[data-said]");
    if (node.textContent !== words) node.textContent = words;
    node.className = !answer || tie ? "" : (toneOf(said, run.classes) ?? "");
    node.style.setProperty("--letters", words.length);
    const differs = answer && (answer.shifted || !run.experiment.drawings);
    fill(lab.$("[data-seen]"), differs && inkSquare(inputsOf(picture, run)));
    wrong.hidden =
      !answer || empty || !lab.player.step || Boolean(answer.shifted) || !run.experiment.drawings;
    clear.hidden = empty;
  }

  /** The drawing becomes an example. It stays on the pad, to be judged again. */
  function correct(label) {
    dialog.close();
    lab.edit(
      { drawings: withPictureOnlyIn(lab.state.experiment.drawings, label, pad.drawing) },
      { step: null },
    );
  }

  wrong.addEventListener("click", () => {
    const { said, tie } = latest() ?? { tie: true };
    const others = classesOf(lab.state)
      .map(({ name }, label) => ({ name, label }))
      .filter(({ label }) => tie || label !== said);
    if (others.length === 1) return correct(others[0].label);
    const choice = ({ name, label }) =>
      el("button", { type: "button", onclick: () => correct(label) }, name);
    fill(lab.$("[data-corrections]"), others.map(choice));
    dialog.showModal();
  });
  clear.addEventListener("click", () => {
    lab.store.change({ test: undefined, shift: undefined });
    pad.node.focus({ preventScroll: true });
  });
  shift.addEventListener("click", () => {
    const on = !lab.state.shift;
    lab.look({ shift: on || undefined, view: undefined });
    if (on) lab.player.goTo(Infinity);
  });

  function showDrawing({ test, shift: shifting }) {
    const side = lab.run?.pad_side ?? 16;
    pad.show(isDrawing(test, side) ? test : blank(side));
    shift.setAttribute("aria-pressed", Boolean(shifting));
  }

  lab.trial = {
    /** The answer, if the large picture should show it rather than the step. */
    onStage({ number, finished }) {
      const [now, then] = [question(), answered?.question];
      const fits = now && now.step === then?.step && now.shift === then.shift;
      return fits && (finished || drawnAt === number) ? latest() : null;
    },
  };

  return {
    fill: showDrawing,
    report: () => showDrawing(lab.state),
    frame({ number }) {
      if (number !== drawnAt) drawnAt = null;
      showAnswer();
      keepUp();
    },
  };
}
