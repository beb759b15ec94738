// Draws the server's figures in the page's theme. plotly.js loads behind a page that already works.

import { showTable } from "./chart-table.js";
import { theme, thickened } from "./chart-theme.js";
import { download, el } from "./dom.js";

const CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

const RETRY_MS = 2000;
const LOW_CHART_LINES = 14;

const figures = new Map();
const cuts = new WeakMap();
const stale = new Set();
let loading = null;
let painting = null;

/** After an outage it tries again. Each chart's Table button works meanwhile. */
function plotly() {
  loading ??= new Promise((resolve) => {
    function load() {
      const script = el("script", {
        src: document.documentElement.dataset.plotly,
        fetchpriority: "low",
        onload: () => resolve(window.Plotly),
        onerror: () => {
          script.remove();
          setTimeout(load, RETRY_MS);
        },
      });
      document.head.append(script);
    }
    load();
  });
  return loading;
}

/** Cut the traces off at `upTo`. Moving a cut redraws nothing. */
function cutOff(node, upTo) {
  const width = node.querySelector(".nsewdrag")?.getAttribute("width");
  if (!width) return;
  const [low, high] = node.layout.xaxis.range;
  for (const [at, trace] of node.querySelectorAll(".scatterlayer .trace").entries()) {
    const end = Array.isArray(upTo?.x) ? upTo.x[at] : upTo?.x;
    const x = (width * (end - low)) / (high - low);
    const cut = `polygon(-20px -20px, ${x}px -20px, ${x}px 9999px, -20px 9999px) view-box`;
    trace.style.clipPath = end == null ? "" : cut;
  }
}

async function paint(node, Plotly) {
  const { template, thickness } = theme();
  const { data, layout: given } = figures.get(node);
  const layout = { ...given, template, width: node.clientWidth, height: node.clientHeight };
  // In a low chart the axes' titles would crowd out the curve, and its heading names them.
  if (node.clientHeight < LOW_CHART_LINES * template.layout.font.size)
    for (const axis of ["xaxis", "yaxis"]) layout[axis] = { ...given[axis], title: undefined };
  // Plotly writes on what it is given, so it gets copies.
  const traces = data.map((trace) => thickened(trace, thickness));
  await Plotly.react(node, traces, structuredClone(layout), CONFIG);
  cutOff(node, cuts.get(node));
  node.dispatchEvent(new Event("drawn"));
}

async function paintStale() {
  const Plotly = await plotly();
  // The picture comes first, and a chart takes several frames' time.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  painting = null;
  for (const node of stale) if (node.clientWidth && node.clientHeight) paint(node, Plotly);
  stale.clear();
}

function repaint(nodes) {
  for (const node of nodes) stale.add(node);
  painting ??= paintStale();
}

const resized = new ResizeObserver((entries) => repaint(entries.map((entry) => entry.target)));

/** Draw a figure in a .chart node. It follows the node's size, the theme and presenter mode. */
export function draw(node, figure) {
  if (!figures.has(node)) resized.observe(node);
  figures.set(node, figure);
  node.setAttribute("aria-label", figure.layout.meta.summary);
  repaint([node]);
}

/** Let a chart grow with the run: show it only up to { x }, or with null whole. `x` may list one
 * end for each trace. */
export function grow(node, upTo) {
  cuts.set(node, upTo);
  cutOff(node, upTo);
}

addEventListener("restyle", () => repaint(figures.keys()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  repaint(figures.keys()),
);

document.addEventListener("click", async ({ target }) => {
  const tool = target.closest("[data-chart-tool]")?.dataset.chartTool;
  const node = tool && target.closest(".chart-panel").querySelector(".chart");
  if (!figures.has(node)) return;
  if (tool === "table") return showTable(figures.get(node));
  const image = await (
    await plotly()
  ).toImage(node, { format: tool, width: 800, height: 500, scale: tool === "png" ? 2 : 1 });
  download(`${node.dataset.chart}.${tool}`, image);
});
