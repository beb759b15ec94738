// The filter that the state describes: trained or opened on the server, and then corrected.

import { Refusal, post } from "../api.js";
import { channel, clearErrors, showError } from "../channel.js";
import { withdrawNotice } from "../dom.js";
import { t } from "../wording.js";
import { learns } from "./state.js";

const BY_HAND = { kind: "hand" };
const EXPIRED = {};

function unlessExpired(path, body, options) {
  return post(path, body, options).catch((error) => {
    if (error.field === "model") return EXPIRED;
    throw error;
  });
}

/**
 * `follow(state)` sets about making the state's filter. Until that is ready, and if it is refused,
 * the one from before stays `inUse`: { kind, model, words, strongest, training, moves, stale }.
 *
 * `onBegin()` is told that other weights are on their way. `onTrained(training)` gets them, with
 * null for weights that were not learned here, and may hold them back by giving a promise. Or else
 * `onFailure(error)` is told that they are not coming. `onReady()` follows each change to `inUse`.
 */
export function createFilter(place, sources, { onBegin, onTrained, onFailure, onReady }) {
  let refusal = null;
  const ask = channel(place, { send: unlessExpired, onRefusal: (error) => (refusal = error) });
  const corrected = new Map(); // by the model and the correction
  let inUse = BY_HAND;
  let state = null;
  let base = {}; // the filter before any correction: { key, made (a promise), thresholds }
  let wanted = null;
  let building = null;

  async function make(request) {
    const [mine, learning] = [base, learns(state)];
    ask.cancel();
    clearErrors(place);
    withdrawNotice(place);
    corrected.clear();
    refusal = null;
    onBegin();
    if (state.source === "hand") {
      onTrained(null);
      return BY_HAND;
    }
    if (!request) {
      const message = t("A link holds no files. Add them again: everything else is still here.");
      showError(place, (refusal = new Refusal({ message, field: "data" })));
    }
    const { threshold } = state;
    const form = request?.form(learning ? { threshold } : {});
    const answer = form && (await ask(learning ? "api/spam/train" : "api/spam/load", form));
    if (mine !== base) return null;
    if (!answer) return void onFailure(refusal);
    const training = learning ? { ...answer, form: request.form } : null;
    if (learning) mine.thresholds = [threshold, ...answer.thresholds.map((each) => each.threshold)];
    await onTrained(training);
    return { ...described(answer), kind: learning ? "learned" : "saved", training };
  }

  const described = ({ model, words, figures, moves }) => ({
    model,
    words,
    moves,
    strongest: figures.strongest,
  });

  async function build(mine, mayTrainAgain) {
    let filter = await base.made;
    for (const [label, text, threshold] of filter?.model ? state.corrections : []) {
      if (mine !== wanted) return building;
      const body = { model: filter.model, label, text, threshold };
      const answer = corrected.get(JSON.stringify(body)) ?? (await ask("api/spam/correct", body));
      if (mine !== wanted) return building;
      if (answer === EXPIRED && mayTrainAgain) return follow(state, { afresh: true });
      if (!answer?.model) continue;
      corrected.set(JSON.stringify(body), answer);
      filter = { ...filter, ...described(answer) };
    }
    if (mine !== wanted) return building;
    inUse = filter ?? { ...inUse, moves: null, stale: true };
    onReady();
  }

  function follow(next, { afresh = false } = {}) {
    state = next;
    const request = state.source === "hand" ? null : sources.request(state);
    const key = `${state.source} ${request?.key}`;
    const unscored = base.thresholds?.includes(state.threshold) === false;
    if (afresh || unscored || key !== base.key) {
      base = { key };
      base.made = make(request);
    } else if (wanted.corrections === JSON.stringify(state.corrections)) return building;
    wanted = { corrections: JSON.stringify(state.corrections) };
    inUse = { ...inUse, moves: null };
    return (building = build(wanted, !afresh));
  }

  return {
    follow,
    get inUse() {
      return inUse;
    },
    /** Post a request that names the filter. If the server has let that go, it is made again. */
    async send(path, body, options) {
      const answer = await unlessExpired(path, body, options);
      if (answer !== EXPIRED) return answer;
      await follow(state, { afresh: body.model === inUse.model });
      return post(path, { ...body, model: inUse.model }, options);
    },
  };
}
