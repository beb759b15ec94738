// How charts look in the page's theme, and on a projector.

import { presenting } from "./present.js";

const PRESENTER_THICKNESS = 1.8;
const SMALL_TYPE = 0.75;

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export function theme() {
  const style = getComputedStyle(document.documentElement);
  const big = presenting();
  const font = {
    family: style.fontFamily,
    size: parseFloat(style.fontSize) * (big ? 1 : SMALL_TYPE),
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
  const layout = {
    font,
    paper_bgcolor: colour("--card"),
    plot_bgcolor: colour("--card"),
    margin: { l: 8, r: font.size, t: 6, b: 8 },
    xaxis: axis,
    yaxis: axis,
    legend: {
      bgcolor: "rgba(0,0,0,0)",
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
