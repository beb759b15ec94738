// The spam stage. Every change, from the visitor or from the server, ends in one call of `show`.

import { channel, clearErrors, showError } from "../channel.js";
import { draw } from "../charts.js";
import { offerToClass } from "../class/hook.js";
import { hiddenParts, isShown } from "../dom.js";
import { presenting } from "../present.js";
import { mountStage } from "../stage/stage.js";
import { whenChanged } from "../when-changed.js";
import { deciding, finished, judgeOf, stepping } from "./beats.js";
import { mountCorrections } from "./corrections.js";
import { mountEmail } from "./email.js";
import { createFilter } from "./filter.js";
import { STOCK_SPAM, mountGame } from "./game.js";
import { mountModel } from "./model.js";
import { mountRecipe } from "./recipe.js";
import { mountRun } from "./run.js";
import { mountScore, testAt } from "./score.js";
import { mountSources } from "./sources.js";
import { learns, wholeState } from "./state.js";
import { mountTerms } from "./terms.js";
import { mountTyped } from "./typed.js";
import { mountWeights } from "./weights.js";

const editable = !hiddenParts.includes("editing");
const takesFiles = editable && !hiddenParts.includes("uploads");

function viewsFor(state, kind) {
  const views = {
    email: true,
    strongest: true,
    typed: state.source === "typed",
    score: kind === "learned",
    sum: true,
    model: kind !== "hand",
    weights: editable && state.source === "hand",
    recipe: editable && learns(state),
    mail: takesFiles,
  };
  return Object.keys(views).filter((name) => views[name]);
}

/** Gives the stage, which also has `leftOutOfLinks()` for the Share dialog. */
export function mountSpam(root, store) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const chart = (name) => root.querySelector(`[data-chart=${name}]`);
  const current = () => wholeState(store.state);
  // Other weights start another run, which opens at its end.
  const retrain = (changes) => store.change(changes, { step: null });
  const drawn = new Map();
  let moment = null;
  let typing = false; // the typed email has taken the picture from a step of training
  let judgement = null;

  const stage = mountStage(root, store, { onMoment, onLearn });
  const run = mountRun(root, store, stage.player);
  const sources = mountSources(root, current, {
    takesFiles,
    onEdit: retrain,
    onNote: (changes) => store.change(changes, { quietly: true }),
  });
  const filter = createFilter(root, sources, {
    onBegin() {
      part("retry").hidden = true;
      run.expect();
    },
    async onTrained(training) {
      const opened = run.open(training).then(show);
      sources.read(training);
      // A run that opens part of the way through must not show its result first.
      if (training && store.step !== null) await opened;
    },
    onFailure(error) {
      part("retry").hidden = Boolean(error?.field);
      run.open(null);
      sources.refused(error ?? {});
      if (error?.folders || error?.columns) store.change({ view: "mail" }, { quietly: true });
    },
    onReady: show,
  });
  const email = mountEmail(root, {
    onType: (text) => takePicture({ text }),
    onEnter: () => takePicture(),
  });
  const recipe = mountRecipe(root, current, retrain);
  const showTerms = mountTerms(root);
  const showCorrections = mountCorrections(root, store);
  const showGame = mountGame(root);
  const showModel = mountModel(root, filter.send);
  const showTyped = mountTyped(root, current, retrain);
  const showWeights = mountWeights(root, (changes) => store.change(changes));
  const showScore = mountScore(root, {
    onThreshold: (threshold, gesture) => store.change({ threshold }, { gesture }),
    onOpen: (text) => openEmail({ text, original: undefined }),
  });
  const judging = root.querySelector("[data-view=email]");
  const handTable = root.querySelector("[data-panel=weights]");
  const askJudgement = channel(judging, {
    send: filter.send,
    onRefusal(error) {
      judged(null);
      if (!isShown(handTable) || !["weights", "bias"].includes(error.field)) return;
      clearErrors(judging);
      showError(handTable, error);
    },
  });

  function takePicture(changes) {
    typing = true;
    if (moment && !moment.last) stage.player.pause();
    if (changes) store.change(changes);
    else show();
  }

  function openEmail(changes) {
    takePicture({ ...changes, view: undefined });
    email.focus();
  }

  function onMoment(next) {
    if (!run.current) return;
    const moved = next.number !== moment?.number || next.asking !== moment.asking;
    moment = next;
    if (moved) typing = false;
    if (next.onwards && !next.last && stage.view !== "email")
      store.change({ view: undefined }, { quietly: true });
    showPicture();
  }

  /** With no run to play, Learn starts on the typed emails, or tries the chosen mail again. */
  function onLearn(step = 0) {
    if (learns(current())) filter.follow(current(), { afresh: true });
    else store.change({ source: "typed", view: undefined, original: undefined }, { step });
  }

  /** The fields that name the filter in a request. The score and the email share this threshold. */
  function filterFields({ weights, bias, threshold }) {
    const { model, training } = filter.inUse;
    if (!model) return { weights: weights.filter(([word]) => word.trim()), bias };
    return { model, ...(training && { threshold: testAt(training, threshold).threshold }) };
  }

  function judged(answer, against) {
    judgement = answer;
    clearErrors(handTable);
    email.tint(judgement);
    showTerms(judgement);
    showGame(judgement, against);
    show();
  }

  const judge = whenChanged(async (fields, text, original) => {
    askJudgement.cancel();
    if (!text.trim()) return judged(null);
    const answer = await askJudgement("api/spam/classify", { ...fields, text, original });
    if (answer) judged(answer, JSON.stringify([fields, original]));
  });

  function toggleGame() {
    const { original, text } = current();
    const spam = judgement?.label === "spam" ? text : STOCK_SPAM;
    if (original === null) openEmail({ text: spam, original: spam });
    else store.change({ original: undefined });
  }

  function showPicture() {
    const [state, { training }] = [current(), filter.inUse];
    const midRun = Boolean(run.current && moment) && moment.number < run.current.step_count;
    run.growTo(midRun ? moment.number - moment.asking : null);
    root.toggleAttribute("data-stepping", midRun && !typing);
    if (midRun && !typing) {
      const asking = moment.asking || !moment.number;
      email.showStep(moment.step ?? run.current.first_step, { ...moment, asking });
      return stage.tell(...stepping(moment, run.current));
    }
    email.showTyped(judgement, judgeOf(filter.inUse, state, midRun));
    if (midRun || !training) return stage.tell(...deciding(judgement));
    stage.tell(...finished(filter.inUse, run.current, testAt(training, state.threshold)));
  }

  function showChart(name, figure) {
    if (figure && figure !== drawn.get(name)) draw(chart(name), figure);
    drawn.set(name, figure);
  }

  function show() {
    const state = current();
    const { kind, training, words, strongest, stale } = filter.inUse;
    const fields = filterFields(state);
    root.dataset.filter = kind;
    root.toggleAttribute("data-learning", learns(state));
    offer(viewsFor(state, kind));
    email.setText(state.text);
    judge(fields, state.text, state.original);
    showPicture();

    sources.show(state);
    showWeights(state);
    showTyped(state.emails, run.current?.held_out ?? [], editable);
    recipe.show(state);
    const recipeOnShow = presenting() ? stage.view === "recipe" : stage.isOpen("settings");
    recipe.showEffects(stale ? null : training, recipeOnShow);
    showModel(fields, words);
    if (training) showScore(training, testAt(training, state.threshold));
    showChart("errors", training?.figures.errors);
    showChart("strongest", strongest ?? judgement?.figures?.strongest);
    showCorrections(state, filter.inUse, fields, judgement);
    part("fool").ariaPressed = state.original !== null;
    part("invitation").hidden = state.source !== "hand" || state.original !== null;
  }

  const offer = whenChanged(stage.offer);
  part("fool").addEventListener("click", toggleGame);
  part("retry").addEventListener("click", () => filter.follow(current(), { afresh: true }));

  store.watch(({ opened }) => {
    filter.follow(current());
    if (opened) {
      typing = false;
      run.rewind();
    }
    show();
  });

  offerToClass({
    spam() {
      const state = wholeState(store.state ?? {});
      return {
        root,
        stage,
        moment,
        state,
        judgement,
        run: run.current,
        filter: filterFields(state),
      };
    },
  });

  const { forward } = stage.actions;
  // A clicker has no Learn button.
  stage.actions.forward = () => (learns(current()) ? forward() : onLearn(1));
  return Object.assign(stage, { leftOutOfLinks: sources.leftOutOfLinks });
}
