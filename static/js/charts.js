// Draws the server's figures in the page's theme. plotly.js loads behind a page that already works.

import { placeCursor } from "./chart-cursor.js";
import { showTable } from "./chart-table.js";
import { download, el, notice } from "./dom.js";

const CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};
const PRESENTER_THICKNESS = 1.8;

const figures = new Map();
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

export const colour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A shape that circles the row being looked at. */
export function ring([x, y = 0]) {
  const size = parseFloat(getComputedStyle(document.documentElement).fontSize) * 0.85;
  const around = {
    x0: -size,
    x1: size,
    y0: -size,
    y1: size,
    xsizemode: "pixel",
    ysizemode: "pixel",
  };
  return {
    type: "circle",
    xanchor: x,
    yanchor: y,
    ...around,
    line: { color: colour("--ink"), width: 2 },
  };
}

function theme() {
  const style = getComputedStyle(document.documentElement);
  const big = document.documentElement.hasAttribute("data-present");
  const font = {
    family: style.fontFamily,
    size: big ? parseFloat(style.fontSize) : 12,
    color: colour("--ink"),
  };
  const lines = {
    gridcolor: colour("--wash"),
    zerolinecolor: colour("--rule"),
    linecolor: colour("--edge"),
    tickfont: font,
    title: { font },
  };
  const axis = {
    ...lines,
    showline: true,
    automargin: true,
    fixedrange: true,
    title: { font, standoff: font.size * 0.6 },
  };
  const wall = {
    ...lines,
    gridcolor: colour("--edge"),
    zeroline: false,
    showbackground: false,
    nticks: 4,
  };
  const layout = {
    font,
    paper_bgcolor: colour("--card"),
    plot_bgcolor: colour("--card"),
    margin: { l: 8, r: font.size, t: 6, b: 8 },
    xaxis: axis,
    yaxis: axis,
    scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    legend: {
      orientation: "h",
      x: 0,
      y: 1,
      yanchor: "bottom",
      font,
      itemwidth: 30,
      tracegroupgap: 0,
      itemclick: false,
      itemdoubleclick: false,
    },
    hoverlabel: { font: { size: font.size } },
    annotationdefaults: { font },
    dragmode: false, // so that a finger on a chart still scrolls the page
  };
  return { template: { layout }, thickness: big ? PRESENTER_THICKNESS : 1 };
}

function thickened(item, by) {
  const { line, marker } = item;
  return {
    ...item,
    ...(line && { line: { ...line, width: (line.width ?? 2) * by } }),
    ...(marker?.size && { marker: { ...marker, size: marker.size * by } }),
  };
}

const sameItems = (one, other) =>
  one.length === other.length && one.every((item, at) => item === other[at]);

async function paint(node, Plotly) {
  const { template, thickness } = theme();
  const figure = figures.get(node);
  const { data, layout } = figure;
  const shapes = (layout.shapes ?? []).map((shape) => thickened(shape, thickness));
  const look = JSON.stringify([template, node.clientWidth, node.clientHeight]);
  const before = node.painted;
  node.painted = { data, look, meta: layout.meta, shapes: JSON.stringify(shapes) };
  // A step must paint at once. Moving shapes is far cheaper than drawing the data again.
  if (before?.look !== look || before.meta !== layout.meta || !sameItems(before.data, data)) {
    const whole = {
      ...structuredClone(layout),
      shapes,
      template,
      width: node.clientWidth,
      height: node.clientHeight,
    };
    await Plotly.react(
      node,
      data.map((trace) => thickened(trace, thickness)),
      whole,
      CONFIG,
    );
  } else if (before.shapes !== node.painted.shapes) {
    await Plotly.relayout(node, { shapes });
  }
  placeCursor(node, figure.cursor);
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
