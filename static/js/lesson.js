// /lesson: each scene puts one of the real stages in a set state.
// state: { scene: its key, board?: that stage's own state, left?: other scenes as they were left }.

import { goTo } from "./address.js";
import { offerToClass } from "./class/hook.js";
import { announce, byId, embedded } from "./dom.js";
import { mountLab } from "./lab/parts.js";
import { dials } from "./lab/dials.js";
import { onActions } from "./present.js";
import { whatLinksLeaveOut } from "./share.js";
import { mountSpam } from "./spam/board.js";
import { changed, openStore, store } from "./store.js";
import { t } from "./wording.js";

// A quick click must not give an answer away while its scene loads, nor an outage stop the lesson.
const PATIENCE_MS = 1500;

const scenes = embedded("scenes");
const part = (name) => byId(`scene-${name}`);
const sceneOf = (state) => scenes.find(({ key }) => key === state.scene);
const firstStep = (scene) => (scene.walk || scene.state.dials ? 0 : null);
let openedAt = 0;

/** The store as one stage sees it. The stage keeps its last state while another one is on show. */
function sliceFor(board) {
  const isOn = () => sceneOf(store.state)?.board === board;
  const watchers = [];
  let state = null;
  store.watch((how) => {
    if (!isOn()) return;
    state = store.state.board ?? sceneOf(store.state).state;
    for (const watcher of watchers) watcher(how);
  });
  return {
    get state() {
      return state;
    },
    get step() {
      return store.step;
    },
    get canUndo() {
      return false;
    },
    change: (changes, options) =>
      isOn() && store.change({ board: changed(state, changes) }, options),
    setStep: (step) => isOn() && store.setStep(step),
    watch: (watcher) => watchers.push(watcher),
  };
}

store.watch(({ opened }) => {
  if (!opened) return;
  const scene = sceneOf(store.state);
  const at = scenes.indexOf(scene);
  const starts = scenes.slice(0, at).reduce((minutes, each) => minutes + each.minutes, 0);
  part("title").textContent = `${at + 1}. ${scene.title}`;
  for (const name of ["text", "question", "answer", "notes"]) part(name).textContent = scene[name];
  part("time").textContent = t("(minutes {from} to {to})", {
    from: starts,
    to: starts + scene.minutes,
  });
  part("list").value = scene.key;
  part("previous").disabled = at === 0;
  part("next").disabled = at === scenes.length - 1;
  showAnswer(Boolean(scene.answer_view) && store.state.board?.view === scene.answer_view);
  if (scene.walk && store.step === null) store.setStep(0);
  for (const box of document.querySelectorAll("[data-board]"))
    box.hidden = box.dataset.board !== scene.board;
  for (const stage of Object.values(stages)) stage.player.pause();
  // A scene about two layers has no one-layer view to go back to.
  document.querySelector("[data-one-layer]").hidden = Boolean(scene.state.layers);
  openedAt = performance.now();
  announce(`${scene.title}. ${scene.text} ${scene.question}`);
});

const slices = { lab: sliceFor("lab"), spam: sliceFor("spam") };
const stages = {
  lab: mountLab(byId("lab"), slices.lab, [dials]),
  spam: mountSpam(byId("spam"), slices.spam),
};

function showAnswer(shown) {
  const keepsBack = !shown && Boolean(sceneOf(store.state).answer_view);
  document.querySelector(".scene").toggleAttribute("data-asking", keepsBack);
  part("answer").hidden = !shown;
  part("reveal").setAttribute("aria-expanded", shown);
}

function reveal(shown) {
  const { answer, answer_view: view, board, state } = sceneOf(store.state);
  showAnswer(shown);
  if (view) slices[board].change({ view: shown ? view : state.view }, { quietly: true });
  if (shown) announce(answer);
}

/** What was typed or stepped in a scene is there again on coming back to it. */
function turnTo(next) {
  if (!next) return;
  if (!part("answer").hidden) reveal(false);
  const { scene, board, left } = store.state;
  const touched = board || store.step !== firstStep(sceneOf(store.state));
  const all = { ...left, [scene]: touched ? { board, step: store.step } : undefined };
  const { [next.key]: kept, ...others } = changed(all);
  store.change(
    { scene: next.key, board: kept?.board, left: Object.keys(others).length ? others : undefined },
    { step: kept ? kept.step : firstStep(next), opened: true },
  );
}

const turn = (by) => turnTo(scenes[scenes.indexOf(sceneOf(store.state)) + by]);
const stage = () => stages[sceneOf(store.state).board];

// The clicker walks the scene's steps, then shows the answer, then turns the page.
function forward() {
  const { walk, board } = sceneOf(store.state);
  const loading = byId(board).hasAttribute("aria-busy");
  if (walk && loading && performance.now() - openedAt < PATIENCE_MS) return;
  const { player, actions } = stage();
  if (walk && !loading && (player.asking || player.step < walk)) actions.forward();
  else if (part("answer").hidden) reveal(true);
  else turn(1);
}

function back() {
  const { walk, board } = sceneOf(store.state);
  const walking = walk && !byId(board).hasAttribute("aria-busy") && stage().player.step > 0;
  if (!part("answer").hidden) reveal(false);
  else if (walking) stage().actions.back();
  else turn(-1);
}

const passedOn = Object.keys(stages.lab.actions).map((name) => [
  name,
  () => stage().actions[name](),
]);
onActions({
  ...Object.fromEntries(passedOn),
  // A stage's own buttons always step. It is the keys that give the lesson.
  forward: (button) => (button ? stage().actions.forward() : forward()),
  back: (button) => (button ? stage().actions.back() : back()),
});

offerToClass({ lesson: { scene: () => sceneOf(store.state), reveal } });

part("back").addEventListener("click", back);
part("on").addEventListener("click", forward);
part("previous").addEventListener("click", () => turn(-1));
part("next").addEventListener("click", () => turn(1));
part("list").addEventListener("input", () => turnTo(scenes[part("list").selectedIndex]));
part("reveal").addEventListener("click", () => reveal(part("answer").hidden));
part("open").addEventListener("click", () => {
  const { board } = sceneOf(store.state);
  const { state } = slices[board];
  goTo(board === "spam" ? "spam" : state.dials ? "" : "logic", state, store.step);
});

whatLinksLeaveOut(() => stage().leftOutOfLinks?.());
openStore({ scene: scenes[0].key }, firstStep(scenes[0]));
