// The network diagram. A wire's width is its weight's size, and a negative weight is dashed.

import { fill, svg } from "./dom.js";

const networks = new WeakMap();
const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => paint(target)));

const clip = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const longest = (texts) => Math.max(...texts.map((text) => text.length));

function paint(box) {
  const { layers, summary } = networks.get(box);
  const { clientWidth: width, clientHeight: height } = box;
  if (!width || !height) return;
  const em = parseFloat(getComputedStyle(box).fontSize);
  const room = Math.max(4, Math.floor(width / em / 2.6));
  const captions = layers.map((nodes) => nodes.map((node) => clip(node.name, room) + (node.result ? ` = ${node.result}` : "")));
  const spacing = height / Math.max(...layers.map((nodes) => nodes.length));
  const radius = Math.min(em * 1.25, spacing * 0.44);
  const left = longest(captions[0]) * em * 0.52 + radius + em * 0.4;
  const right = width - (longest(captions.at(-1).map((text) => text.split(" = ")[0])) + 4) * em * 0.55 - radius;
  const at = (layer, index) => [
    left + ((right - left) * layer) / (layers.length - 1),
    (height * (index + 0.5)) / layers[layer].length,
  ];
  const legible = (layer) => height / layers[layer].length >= em * 0.95;

  const wires = [];
  const labels = [];
  const nodes = [];
  layers.forEach((layer, depth) => layer.forEach((node, index) => {
    const [x, y] = at(depth, index);
    node.wires?.shown.forEach((text, from) => {
      if (text === "…" || from >= layers[depth - 1].length) return;
      const [x0, y0] = at(depth - 1, from);
      const share = node.wires.widths[from];
      wires.push(svg("line", {
        x1: x0, y1: y0, x2: x, y2: y, stroke: node.colour, class: node.faint && "faint",
        "stroke-width": (0.08 + 0.3 * Math.abs(share)) * em,
        "stroke-dasharray": share < 0 && `${em * 0.55} ${em * 0.3}`,
      }));
      // Where wires are many or cross, labels keep to the end at which they are apart.
      const along = layers[depth - 1].length > 4 || layer.length > 1 ? 0.32 : 0.45;
      if (!node.faint && legible(depth - 1)) {
        labels.push(svg("text", { x: x0 + (x - x0) * along, y: y0 + (y - y0) * along, class: "weight" }, clip(text, 15)));
      }
    });
    const kind = [node.wires && "unit", node.lit && "lit", node.bias && "bias"].filter(Boolean).join(" ");
    const inside = node.wires ? "Σ" : node.value ?? "";
    if (node.name !== "…") nodes.push(svg("circle", { cx: x, cy: y, r: radius, class: kind, style: node.wires && `stroke: ${node.colour}` }));
    if (radius > em * 0.6) nodes.push(svg("text", { x, y, class: inside.length > 3 && "weight" }, clip(inside, 5)));
    if (!legible(depth)) return;
    const place = depth === 0 ? { x: x - radius - em * 0.3, y, class: "name" }
      : depth === layers.length - 1 ? { x: x + radius + em * 0.3, y, class: "result" }
      : { x, y: y - radius - em * 0.6, class: "weight" };
    nodes.push(svg("text", place, captions[depth][index]));
  }));
  fill(box, svg("svg", { role: "img", "aria-label": summary }, wires, labels, nodes));
}

/**
 * `layers` lists each layer's nodes: { name, value?, result?, lit?, bias? }. A node with a sum also
 * has { colour, faint?, wires: { shown, widths } }, one wire for each node of the layer before.
 */
export function drawNetwork(box, layers, summary) {
  if (!networks.has(box)) resized.observe(box);
  networks.set(box, { layers, summary });
  paint(box);
}

export const BIAS_NODE = { name: "bias", value: "1", bias: true };
