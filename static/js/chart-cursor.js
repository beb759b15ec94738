// A line down a chart at the current step. It lies over the chart, so moving it redraws nothing.

import { el } from "./dom.js";

/** `cursor` is { x, hideFrom? }: the line's place, and from where on the data is covered up. */
export function placeCursor(chart, cursor) {
  const area = cursor && chart.querySelector(".nsewdrag");
  const layer = chart.querySelector(".cursor") ?? chart.appendChild(el("div", { class: "cursor" }));
  layer.hidden = !area;
  if (!area) return;
  const [low, high] = chart.layout.xaxis.range;
  const share = (x) => `${(100 * (x - low)) / (high - low)}%`;
  const [left, top, width, height] = ["x", "y", "width", "height"].map(
    (name) => `${area.getAttribute(name)}px`,
  );
  Object.assign(layer.style, { left, top, width, height });
  layer.style.setProperty("--at", share(cursor.x));
  layer.style.setProperty("--hide-from", share(cursor.hideFrom ?? high));
}
