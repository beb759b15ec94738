// Undo, by button and by key.

export function undo(lab) {
  const buttons = [...lab.root.querySelectorAll("[data-undo]")];
  const possible = () => lab.canEdit && lab.store.canUndo;

  for (const button of buttons) button.addEventListener("click", () => lab.store.undo());
  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=range], [type=checkbox]), textarea");
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !typing && possible())
      lab.store.undo();
  });

  return { fill: () => buttons.forEach((button) => (button.hidden = !possible())) };
}
