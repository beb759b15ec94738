// The activities that can be started from what is on the stage.
//
// An offer has a `title` and a `detail`, and `requests()`: what to start, and what to try next if
// the server refuses that. `after()` is for the stage, once the activity is over.

import { isShown } from "../dom.js";
import { rowsOf } from "../picture/rows.js";
import { STOCK_SPAM } from "../spam/game.js";
import { t } from "../wording.js";
import { askOnce } from "./connection.js";
import { TITLES } from "./moves.js";
import { labVote, pictureVote, spamVote, stepAhead } from "./step-votes.js";

const MOST_POINTS = 500;
const SHORTEST_SPAM = 20; // characters: two words leave nothing to play with
const LONGEST_SPAM = 300;
const SIDE = 8;

const offer = (kind, detail, ...requests) => ({
  title: TITLES[kind],
  detail,
  requests: () => requests.map((request) => ({ kind, ...request })),
});

function stepOffer({ lab, spam, pictures }) {
  const board = lab ?? pictures ?? (spam?.run && spam);
  const step = board?.moment && stepAhead(board.moment);
  if (!step || (spam && !step.pieces)) return null;
  const vote = spam ? spamVote(step) : lab ? labVote(lab, step) : pictureVote(pictures.run, step);
  const after = () => board.stage.player.goTo(step.step);
  return { ...offer("vote", t("on the next step"), vote), after };
}

function sceneOffer({ lesson }) {
  if (!lesson) return null;
  const { key } = lesson.scene();
  return {
    ...offer("vote", t("on this scene’s question")),
    requests: async () => [(await askOnce("api/lesson/votes", null, { method: "GET" }))[key]],
    after: () => lesson.scene().key === key && lesson.reveal(true),
  };
}

function lineOffer({ lab }) {
  if (lab?.run.picture.kind !== "plane") return null;
  const { run, output } = lab;
  const { points, targets } = run.picture;
  const { list, width, curved } = rowsOf(run, output);
  const taught = [...list.keys()].filter((at) => !list[at].held);
  const fires = taught.map((at) => targets[output][at]);
  if (width !== 2 || taught.length > MOST_POINTS || new Set(fires).size < 2) return null;
  const task = {
    points: taught.map((at) => points[at]),
    targets: fires,
    axes: run.input_names.slice(0, 2),
  };
  // The stage's own perceptron tries, if it is one that draws a single straight line.
  const own = !curved && targets.length === 1 ? [{ ...task, experiment: run.experiment }] : [];
  return offer("line", t("between these points"), ...own, task);
}

function picturesOffer({ pictures }) {
  const { classes = [t("cross"), t("ring")], side = SIDE } = pictures?.run ?? {};
  return offer("teach", t("with pictures"), { labels: classes, side });
}

function foolOffer({ spam }) {
  const { state, judgement, filter } = spam ?? {};
  const { length } = state?.text ?? "";
  const suits = judgement?.label === "spam" && length >= SHORTEST_SPAM && length <= LONGEST_SPAM;
  const typed = suits && state.text;
  const texts = [state?.original, typed, STOCK_SPAM].filter(Boolean);
  const detail = spam ? t("that is on the stage") : t("with three weights");
  return offer("fool", detail, ...texts.map((text) => ({ text, filter })));
}

function practiceOffer({ name, store, lab, spam }) {
  const { plan, question } = store.state;
  if (name === "practice") return offer("practice", t("this question"), { plan, question });
  const usual = { plan: { kinds: [spam ? "email" : "table"] } };
  const own = lab ? [{ plan: { experiment: lab.run.experiment, output: lab.output } }] : [];
  return offer("practice", t("a variant each"), ...own, usual);
}

/** The one that suits the stage best comes first, since that is the one the clicker starts. */
export function offersOf(page) {
  if (!page.store.state) return [];
  const onShow = (board) => (board && isShown(board.root) ? board : undefined);
  const board = page.lab?.moment && page.lab.upToDate ? onShow(page.lab) : undefined;
  const [lab, ofPictures] = page.name === "pictures" ? [undefined, board] : [board];
  const stage = { ...page, lab, pictures: ofPictures, spam: onShow(page.spam?.()) };
  const [step, scene, line, pictures, fool, practice] = [
    stepOffer,
    sceneOffer,
    lineOffer,
    picturesOffer,
    foolOffer,
    practiceOffer,
  ].map((make) => make(stage));
  const emails = offer("teach", t("with emails"), {});
  const walking = lab && page.lesson && lab.player.step < page.lesson.scene().walk;
  const first = { pictures, practice, spam: step ?? fool }[page.name] ?? (walking && step);
  return [...new Set([first, scene, step, line, emails, pictures, fool, practice])].filter(Boolean);
}
