// Draws the server's figures in the page's theme. plotly.js loads behind a page that already works.

import { placeCursor } from "./chart-cursor.js";
import { showTable } from "./chart-table.js";
import { theme, thickened } from "./chart-theme.js";
import { download, el, notice } from "./dom.js";

const CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
  // Plotly would draw 3D at twice the size on any screen, which is slow with no graphics card.
  plotGlPixelRatio: Math.min(2, devicePixelRatio),
};

const figures = new Map();
const painted = new WeakMap();
const stale = new Set();
let loading = null;
let painting = null;

function plotly() {
  loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Error("The charts cannot be loaded. Each one's Table button still works."));
    };
    document.head.append(
      el("script", {
        src: document.documentElement.dataset.plotly,
        onload: () => resolve(window.Plotly),
        onerror,
      }),
    );
  });
  return loading;
}

const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const sameItems = (one, other) =>
  one.length === other.length && one.every((item, at) => same(item, other[at]));

async function paint(node, Plotly) {
  const { template, thickness } = theme(node);
  const { data, layout: given, cursor } = figures.get(node);
  const { shapes: thin = [], ...rest } = given;
  const shapes = thin.map((shape) => thickened(shape, thickness));
  const layout = { ...rest, template, width: node.clientWidth, height: node.clientHeight };
  const before = painted.get(node);
  painted.set(node, { data, layout, shapes });
  // A step must paint at once. Moving shapes is far cheaper than drawing the data again.
  // Plotly writes on what it is given, so it gets copies.
  if (!same(before?.layout, layout) || !sameItems(before.data, data)) {
    const traces = data.map((trace) => thickened(trace, thickness));
    await Plotly.react(node, traces, structuredClone({ ...layout, shapes }), CONFIG);
  } else if (!same(before.shapes, shapes)) {
    await Plotly.relayout(node, structuredClone({ shapes }));
  }
  placeCursor(node, cursor);
  node.dispatchEvent(new Event("drawn"));
}

async function paintStale() {
  const Plotly = await plotly().catch((error) => notice(error.message));
  painting = null;
  for (const node of Plotly ? stale : []) {
    if (node.clientWidth && node.clientHeight) paint(node, Plotly);
    stale.delete(node);
  }
}

function repaint(nodes) {
  for (const node of nodes) stale.add(node);
  painting ??= paintStale();
}

const resized = new ResizeObserver((entries) => repaint(entries.map((entry) => entry.target)));

/** Draw a figure in a .chart node. It follows the node's size, the theme and presenter mode.
 * A figure may have a `cursor`: see chart-cursor.js. */
export function draw(node, figure) {
  if (!figures.has(node)) resized.observe(node);
  figures.set(node, figure);
  node.setAttribute("aria-label", figure.layout.meta.summary);
  repaint([node]);
}

addEventListener("restyle", () => repaint(figures.keys()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  repaint(figures.keys()),
);

document.addEventListener("click", async ({ target }) => {
  const tool = target.closest("[data-chart-tool]")?.dataset.chartTool;
  const node = tool && target.closest(".panel").querySelector(".chart");
  if (!figures.has(node)) return;
  if (tool === "table") return showTable(figures.get(node));
  const image = await (
    await plotly()
  ).toImage(node, { format: tool, width: 800, height: 500, scale: tool === "png" ? 2 : 1 });
  download(`${node.dataset.chart}.${tool}`, image);
});
