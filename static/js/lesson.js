// /lesson: each scene puts one of the real boards in a set state.
// state: { scene: its key, board?: the board's own state, once it has one }.

import { followAddress, goTo, saveState, saveStep } from "./address.js";
import { announce, byId, embedded } from "./dom.js";
import { onActions } from "./present.js";
import { stage } from "./stage.js";

const BOARDS = {
  neuron: {
    page: "",
    mount: async (...given) => (await import("./neuron.js")).mountNeuron(...given),
  },
  lab: {
    page: "logic",
    mount: async (...given) => (await import("./lab/board.js")).mountLab(...given),
  },
  spam: {
    page: "spam",
    mount: async (...given) => (await import("./spam/board.js")).mountSpam(...given),
  },
};

const scenes = embedded("scenes");
const part = (name) => byId(`scene-${name}`);
const caption = document.querySelector(".scene");
const mounted = {};
let scene = null;
let board = null;
let boardState = null;

function mount(name) {
  const onChange = (state, options) => {
    if (scene.board !== name) return;
    boardState = state;
    saveState({ scene: scene.key, board: state }, options);
    if (name === "lab" && !scene.state.layers)
      stage(byId(name), state.layers ? { show: ["layers", "layer-hidden"] } : scene);
  };
  const onStep = (step) => scene.board === name && saveStep(step);
  return (mounted[name] ??= BOARDS[name].mount(byId(name), {
    onChange,
    onStep,
  }));
}

function reveal(shown) {
  part("answer").hidden = !shown;
  part("reveal").setAttribute("aria-expanded", shown);
  if (shown) announce(scene.answer);
}

async function show(wanted, state = wanted.state, step = null) {
  [scene, boardState, board] = [wanted, state, null];
  const at = scenes.indexOf(scene);
  const starts = scenes.slice(0, at).reduce((minutes, each) => minutes + each.minutes, 0);
  part("title").textContent = `${at + 1}. ${scene.title}`;
  for (const name of ["text", "question", "answer", "notes"]) part(name).textContent = scene[name];
  part("time").textContent = `(minutes ${starts} to ${starts + scene.minutes})`;
  part("list").value = scene.key;
  part("previous").disabled = at === 0;
  part("next").disabled = at === scenes.length - 1;
  reveal(false);
  caption.setAttribute("aria-busy", "true");
  for (const box of document.querySelectorAll("[data-board]"))
    box.hidden = box.dataset.board !== scene.board;
  stage(byId(scene.board), scene);
  // A scene about two layers has no one-layer view to go back to.
  document.querySelector("[data-one-layer]").hidden = Boolean(scene.state.layers);
  const loading = await mount(wanted.board);
  if (scene !== wanted) return;
  await loading.load(structuredClone(state), step ?? (wanted.walk ? 0 : null));
  if (scene !== wanted) return;
  board = loading;
  caption.removeAttribute("aria-busy");
  announce(`${scene.title}. ${scene.text} ${scene.question}`);
}

function turnTo(next) {
  if (!next) return;
  saveState({ scene: next.key });
  show(next);
}

const turn = (by) => turnTo(scenes[scenes.indexOf(scene) + by]);

// The clicker walks the scene's steps, then shows the answer, then turns the page.
function forward(byClicker) {
  if (scene.walk && !board) return; // still loading: a quick click must not give the answer away
  const player = board?.player;
  if (player && (!byClicker || (scene.walk && (player.asking || player.step < scene.walk))))
    board.actions.forward();
  else if (part("answer").hidden) reveal(true);
  else turn(1);
}

function back(byClicker) {
  if (byClicker && !part("answer").hidden) reveal(false);
  else if (board?.player && (!byClicker || (scene.walk && board.player.step > 0)))
    board.actions.back();
  else turn(-1);
}

const fromPlayer = (source) => Boolean(source?.closest(".board"));
const passedOn = ["first", "last", "mistake", "epoch", "play", "predict"].map((name) => [
  name,
  () => board?.actions?.[name](),
]);
onActions({
  ...Object.fromEntries(passedOn),
  forward: (source) => forward(!fromPlayer(source)),
  back: (source) => back(!fromPlayer(source)),
});

part("previous").addEventListener("click", () => turn(-1));
part("next").addEventListener("click", () => turn(1));
part("list").addEventListener("input", () => turnTo(scenes[part("list").selectedIndex]));
part("reveal").addEventListener("click", () => reveal(part("answer").hidden));
part("open").addEventListener("click", () =>
  goTo(BOARDS[scene.board].page, boardState, board?.player?.step),
);

followAddress((state, step) =>
  show(state ? scenes.find(({ key }) => key === state.scene) : scenes[0], state?.board, step),
);
