// How charts look in the page's theme, and on a projector.

import { presenting } from "./present.js";

const PRESENTER_THICKNESS = 1.8;
const SMALLEST_TYPE = 12;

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

export function theme({ clientWidth, clientHeight }) {
  const style = getComputedStyle(document.documentElement);
  const big = presenting();
  const font = {
    family: style.fontFamily,
    size: big ? parseFloat(style.fontSize) : SMALLEST_TYPE,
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
    // Left to choose these, Plotly measures every label at every step.
    tickangle: 0,
    ticklabeloverflow: "allow",
    title: { font, standoff: font.size * 0.6 },
  };
  const wall = {
    ...lines,
    gridcolor: colour("--edge"),
    zeroline: false,
    showbackground: false,
    showspikes: false,
    nticks: 4,
    tickangle: 0,
    tickfont: { ...font, size: Math.max(SMALLEST_TYPE, font.size * 0.8) },
  };
  // A 3D view is fitted to its height alone, so in a narrow panel it would lose its sides.
  const spare = Math.max(0, 1 - (0.9 * clientWidth) / clientHeight) / 2;
  const layout = {
    font,
    paper_bgcolor: colour("--card"),
    plot_bgcolor: colour("--card"),
    margin: { l: 8, r: font.size, t: 6, b: 8 },
    xaxis: axis,
    yaxis: axis,
    scene: { xaxis: wall, yaxis: wall, zaxis: wall, domain: { y: [spare, 1 - spare] } },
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

export function thickened(item, by) {
  const { line, marker } = item;
  return {
    ...item,
    ...(line && { line: { ...line, width: (line.width ?? 2) * by } }),
    ...(marker?.size && { marker: { ...marker, size: marker.size * by } }),
  };
}
