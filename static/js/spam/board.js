// The spam board: it holds the state, asks the server, and hands the answers to its panels.

import { Refusal, channel, clearErrors, showError } from "../api.js";
import { draw } from "../charts.js";
import { byId, say } from "../dom.js";
import { whole } from "../wording.js";
import { mountExplainer } from "./explainer.js";
import { STOCK_SPAM, mountGame } from "./game.js";
import { mountModel } from "./model.js";
import { mountReading } from "./reading.js";
import { mountRecipe } from "./recipe.js";
import { emailsOf, errorsOf, mountScore } from "./score.js";
import { mountSources } from "./sources.js";
import { shortState, wholeState } from "./state.js";
import { mountWeights } from "./weights.js";

const NO_FILES = "A link holds no files. Add them again; your email and settings are still here.";
const NOT_SENT = "The mail did not reach the server whole. Check the connection, and try again.";

/** `onChange(state)` follows each edit. `onKind(kind)` says when the filter becomes hand, learned or saved. */
export function mountSpam(root, { onChange = () => {}, onKind = () => {} } = {}) {
  const part = (name) => root.querySelector(`#spam-${name}`);
  const panel = (name) => root.querySelector(`[data-panel="${name}"]`);
  const box = root.querySelector('[name="text"]');
  let state = wholeState(null);
  let model = null; // the id of the trained filter in use
  let verdict = null;
  let trainings = 0;

  const current = () => state;
  const explainer = mountExplainer(root);
  const showGame = mountGame(root);
  const showModel = mountModel(root, current, (error) => error.field === "model" && judge());
  const showWeights = mountWeights(root, rejudge);
  const sources = mountSources(root, current, retrain, change);
  const recipe = mountRecipe(root, current, retrain);
  const reading = mountReading(byId("spam-import"), {
    onFile: sources.chooseForFile,
    onFolders: sources.chooseFolders,
  });
  const showScore = mountScore(root, {
    onThreshold: (threshold) => rejudge({ threshold }),
    onOpen: open,
  });

  // Each line clears only its own messages: judging goes on while a training stands refused.
  const side = root.querySelector(".side");
  const askTraining = channel(side, {
    onRefusal(error) {
      // An outage's notice goes with the next request that gets through, so this one is kept here.
      if (!error.field) showError(side, new Refusal({ message: NOT_SENT, field: "data" }));
      part("retry").hidden = Boolean(error.field);
      say(part("counts"), null);
      reading.refused(error, sources.isOwn);
      sources.refused(error);
      root.toggleAttribute("data-stale", true);
    },
  });
  const askEffects = channel(panel("recipe"), { cancelled: null });
  const askJudgement = channel(root.querySelector(".judging"), { onRefusal: refused });
  const askCorrection = channel(root.querySelector(".judging"), { onRefusal: refused });

  function refused(error) {
    part("again").hidden = error.field !== "model";
    explainer.show(null);
  }

  function change(changes, quietly = false) {
    Object.assign(state, changes);
    onChange(shortState(state), { quietly });
  }

  const filter = () =>
    model
      ? { model, threshold: state.threshold }
      : { weights: state.weights.filter(([word]) => word.trim()), bias: state.bias };

  /** The score is on screen first, for the charts take longer to draw than most mail to train. */
  async function drawAll(figures = {}) {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    for (const [name, figure] of Object.entries(figures))
      draw(panel(name).querySelector(".chart"), figure);
  }

  async function judge() {
    const [using, { original }] = [filter(), state];
    const judgement = await askJudgement("api/spam/classify", {
      ...using,
      text: box.value,
      original,
    });
    if (!judgement) return;
    verdict = judgement.label;
    part("again").hidden = true;
    explainer.show(judgement, using.threshold ?? 0);
    showGame(judgement, JSON.stringify([using, original]));
    drawAll(judgement.figures);
  }

  function rejudge(changes) {
    change(changes);
    explainer.showMoves([]);
    return judge();
  }

  function open(text, original = null) {
    box.value = text;
    explainer.mirror();
    box.setSelectionRange(0, 0);
    box.focus();
    return rejudge({ text, original });
  }

  /** Put a filter to use. `trained` is the server's answer, or null for the hand-set weights. */
  function use(kind, trained) {
    model = trained?.model ?? null;
    if (root.dataset.filter !== kind) onKind((root.dataset.filter = kind));
    part("corrected").hidden = !state.corrections.length;
    if (!trained) return;
    drawAll(trained.figures);
    showModel(trained);
  }

  async function showEffects(form, test) {
    const effects = emailsOf(test) > 0 && (await askEffects("api/spam/effects", form));
    if (effects) recipe.showEffects(effects.errors, errorsOf(test));
  }

  function showRead(trained) {
    const { spam, ham } = trained?.read ?? {};
    say(part("counts"), trained && `Read ${whole(spam)} spam and ${whole(ham)} ham.`);
    reading.show(trained, sources.isOwn);
    if (trained) sources.trained(trained);
  }

  /** Make the filter that the state describes, with its corrections, and judge the email by it. */
  async function train() {
    const mine = ++trainings;
    const { source } = state;
    const learning = !["hand", "saved"].includes(source);
    for (const ask of [askTraining, askEffects, askCorrection]) ask.cancel();
    clearErrors(side);
    part("retry").hidden = true;
    root.removeAttribute("data-stale");
    root.toggleAttribute("data-learning", learning);
    sources.show(state);
    recipe.show(state);
    recipe.showEffects(null);
    explainer.showMoves([]);
    const form = source === "hand" ? null : sources.form(state);
    if (!form) {
      showRead(null);
      use("hand", null);
      if (source !== "hand") showError(side, new Refusal({ message: NO_FILES, field: "data" }));
      return judge();
    }
    let trained = await askTraining(
      `api/spam/${learning ? "train" : "load"}`,
      learning ? recipe.addTo(form, state) : form,
    );
    if (!trained) return mine === trainings ? judge() : undefined;
    showRead(learning ? trained : null);
    if (learning) state.threshold = showScore(trained, state.threshold);
    for (const [label, text, threshold] of state.corrections) {
      const corrected = await askTraining("api/spam/correct", {
        model: trained.model,
        label,
        text,
        threshold,
      });
      if (mine !== trainings) return;
      trained = {
        ...trained,
        ...corrected,
        figures: { ...trained.figures, ...corrected?.figures },
      };
    }
    use(learning ? "learned" : "saved", trained);
    await judge();
    // This trains once more for each switch, so it waits until the filter itself is on show.
    if (learning && mine === trainings) showEffects(form, trained.test);
  }

  function retrain(changes) {
    change({ ...changes, threshold: 0, corrections: [] });
    return train();
  }

  async function correct() {
    const [label, text] = [verdict === "spam" ? "ham" : "spam", box.value];
    const corrected = await askCorrection("api/spam/correct", { ...filter(), label, text });
    if (!corrected) return;
    if (model) {
      change({ corrections: [...state.corrections, [label, text, String(state.threshold)]] });
      use(root.dataset.filter, corrected);
    } else {
      change({ weights: corrected.weights, bias: corrected.bias });
      showWeights(state);
    }
    explainer.showMoves(corrected.moves);
    await judge();
  }

  function toggleGame() {
    if (state.original !== null) return rejudge({ original: null });
    const spam = verdict === "spam" ? box.value : STOCK_SPAM;
    return open(spam, spam);
  }

  box.addEventListener("input", () => rejudge({ text: box.value }));
  part("wrong").addEventListener("click", correct);
  part("fool").addEventListener("click", toggleGame);
  for (const name of ["again", "retry"]) part(name).addEventListener("click", train);

  return {
    state: () => shortState(state),
    /** Show a state, or the opening example for null. Any key may be left out. */
    async load(given) {
      state = wholeState(given);
      box.value = state.text;
      explainer.mirror();
      showWeights(state);
      await train();
    },
  };
}
