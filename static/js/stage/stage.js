// The stage that every page shares: one large picture, the step beside it, and Learn below.
// Its keys in the state are `view`, `open` (the drawers), `predict` and `speed`.

import { announce, el, fill } from "../dom.js";
import { presenting } from "../present.js";
import { t } from "../wording.js";
import { createPlayer } from "./player.js";

/**
 * templates/parts/stage.html has the markup. Any [data-view] inside the stage can be the picture:
 * one that lives in a drawer is lent to it, which is how a projector shows the deeper tables.
 * See player.js for `onMoment` and `onLearn`.
 */
export function mountStage(root, store, { onMoment, onLearn }) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const [picture, list, speed] = [".picture", "[data-views]", "[data-speed]"].map((selector) =>
    root.querySelector(selector),
  );
  const views = new Map(all("[data-view]").map((node) => [node.dataset.view, node]));
  const gap = new Comment("lent to the picture");
  const player = createPlayer(root, store, { onMoment, onLearn });
  const look = (changes) => store.change(changes, { quietly: true });
  const isOpen = (drawer) => Boolean(store.state.open?.includes?.(drawer));
  const hasButton = (name) => all("[data-show]").some(({ dataset }) => dataset.show === name);
  let offered = [...views.keys()].slice(0, 1);
  let view = null;
  let lent = null;

  function showView() {
    const wanted = store.state.view;
    const possible = offered.includes(wanted) && (hasButton(wanted) || presenting() || inLesson());
    const next = possible ? wanted : offered[0];
    for (const button of all("[data-show]")) {
      button.hidden = !offered.includes(button.dataset.show);
      button.setAttribute("aria-pressed", button.dataset.show === next);
    }
    list.value = next;
    if (next === view) return;
    if (lent) gap.replaceWith(lent);
    [view, lent] = [next, picture.contains(views.get(next)) ? null : views.get(next)];
    lent?.replaceWith(gap);
    if (lent) picture.append(lent);
    for (const [name, node] of views) node.classList.toggle("shown", name === view);
    root.dataset.showing = view;
    player.repaint();
  }

  const inLesson = () => Boolean(root.closest(".lesson"));

  function showDrawers() {
    for (const button of all("[data-opens]"))
      button.setAttribute("aria-expanded", isOpen(button.dataset.opens));
    for (const drawer of all("[data-drawer]")) drawer.hidden = !isOpen(drawer.dataset.drawer);
  }

  function setOpen(drawer, wanted) {
    const others = all("[data-drawer]")
      .map(({ dataset }) => dataset.drawer)
      .filter((name) => name !== drawer && isOpen(name));
    const open = wanted ? [...others, drawer] : others;
    look({ open: open.length ? open : undefined });
  }

  root.addEventListener("click", ({ target }) => {
    const { show, opens } = target.closest("[data-show], [data-opens]")?.dataset ?? {};
    if (target.matches("[data-action=play]")) picture.scrollIntoView({ block: "nearest" });
    if (show) look({ view: show });
    if (!opens) return;
    setOpen(opens, !isOpen(opens));
    // On a phone a drawer opens far below its button.
    if (isOpen(opens) && matchMedia("(max-width: 56rem)").matches)
      root.querySelector(`[data-drawer=${opens}]`).scrollIntoView({ block: "nearest" });
  });
  list.addEventListener("input", () => look({ view: list.value }));
  speed.addEventListener("input", () => look({ speed: Number(speed.value) || undefined }));
  addEventListener("restyle", () => store.state && showView());

  store.watch(() => {
    root.querySelector("[data-action=predict]").ariaPressed = Boolean(store.state.predict);
    root.toggleAttribute("data-predict", Boolean(store.state.predict));
    speed.value = store.state.speed ?? "";
    showDrawers();
    showView();
  });

  return {
    player,
    isOpen,
    setOpen,
    get view() {
      return view;
    },
    /** Name the views that suit what is on the stage. The first is the usual one. */
    offer(names) {
      offered = names;
      const option = (name) => el("option", { value: name }, views.get(name).dataset.title);
      fill(list, names.map(option));
      showView();
    },
    /** Tell the step: `where` we are, and its `beats`, each { title, words, formula?, tone? }. */
    tell(where, beats, ending = "") {
      const beat = ({ title, words, formula, tone }) =>
        el(
          "li",
          { class: tone },
          el("p", {}, el("b", {}, title), " ", words),
          formula && el("div", { class: "formula" }, formula),
        );
      const told = fill(root.querySelector("[data-beats]"), beats.map(beat));
      root.querySelector("[data-step-title]").textContent = where;
      root.querySelector("[data-scrub]").setAttribute("aria-valuetext", where);
      // A screen reader cannot keep up with Learn, so it hears only where that stops.
      if (ending || !root.hasAttribute("data-playing"))
        announce(`${where}. ${told.textContent} ${ending}`);
    },
    actions: {
      ...player.actions,
      view: () => look({ view: offered[(offered.indexOf(view) + 1) % offered.length] }),
    },
  };
}

export const BEATS = { guess: t("Guess."), check: t("Check."), nudge: t("Nudge.") };
