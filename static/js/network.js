// The network diagram. A wire's width is its weight's size, and a negative weight is dashed.

import { fill, svg } from "./dom.js";
import { t } from "./wording.js";

const networks = new WeakMap();
const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => paint(target)));

// A character is about this wide, in ems.
const LETTER = 0.55;

const clip = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
// Names such as "measure 1" and "measure 2" differ only at the end.
const clipName = (name, most) =>
  name.length > most ? clip(name, most - 2) + name.slice(-2).trim() : name;
const longest = (texts) => Math.max(...texts.map((text) => text.length));

/** Where everything goes in a box of this size and type. */
function arrange(layers, width, height, em) {
  const room = Math.max(4, Math.floor(width / em / 2.4));
  const spacing = height / Math.max(...layers.map((nodes) => nodes.length));
  // An input's name may take two lines: "sepal length" and "sepal width" differ only in the second.
  const wraps = (name) => name.length > room && spacing > 2 * em;
  const wrap = (name) =>
    (wraps(name) ? name.split(/[ _](.*)/, 2) : [name]).map((line) => clipName(line, room));
  const inputLength = longest(layers[0].flatMap(({ name }) => wrap(name)));
  const radius = Math.min(em * (inputLength > 5 ? 0.9 : 1.25), spacing * 0.44);
  // An output's long name goes above it, where it leaves the wires their room.
  const outputLength = longest(layers.at(-1).map(({ name }) => clipName(name, room)));
  const beside = outputLength <= 2 || layers.at(-1).length > 4;
  const left = (1.1 * inputLength + 0.5) * em * LETTER + radius;
  const right = width - (beside ? outputLength + 4 : 1) * em * LETTER - radius;
  return {
    layers,
    width,
    em,
    radius,
    room,
    wrap,
    beside,
    legible: (depth, share = 1) => (share * height) / layers[depth].length >= em * 0.8,
    at: (depth, index) => [
      left + ((right - left) * depth) / (layers.length - 1),
      (height * (index + 0.5)) / layers[depth].length,
    ],
  };
}

/** The wires into one node, each as its line and its label. */
function wiresInto(node, depth, [x, y], { layers, em, radius, at, legible }) {
  const sources = layers[depth - 1];
  const labels = node.wires.labels.map((label) => clip(label, 15));
  // Where wires are many or cross, labels keep near their sources, where the wires are apart.
  const clearOfSource =
    (radius + ((longest(labels) + 1) * em * LETTER) / 2) / (x - at(depth - 1, 0)[0]);
  const crowded = sources.length > 4 || layers[depth].length > 1;
  const along = crowded ? Math.min(0.5, Math.max(0.3, clearOfSource)) : 0.45;
  const labelled = !node.faint && legible(depth - 1, 1 - along);
  return sources.flatMap((source, from) => {
    if (source.name === "…") return [];
    const [x0, y0] = at(depth - 1, from);
    const [text, share] = [labels[from], node.wires.widths[from]];
    const line = svg("line", {
      x1: x0,
      y1: y0,
      x2: x,
      y2: y,
      style: `stroke: ${node.colour}`,
      // The more outputs there are, the more their wires must stand back.
      opacity: node.faint && Math.min(0.35, 1.2 / layers[depth].length),
      "stroke-width": (0.08 + 0.3 * Math.abs(share)) * em,
      "stroke-dasharray": share < 0 && `${em * 0.55} ${em * 0.3}`,
    });
    const [middle, level, half] = [
      x0 + (x - x0) * along,
      y0 + (y - y0) * along,
      ((text.length + 0.6) * em * LETTER) / 2,
    ];
    const backing = svg("rect", {
      x: middle - half,
      y: level - em * 0.55,
      width: 2 * half,
      height: em * 1.1,
      rx: em * 0.3,
    });
    return {
      line,
      label: labelled && [backing, svg("text", { x: middle, y: level, class: "weight" }, text)],
    };
  });
}

function body(node, [x, y], { em, radius }) {
  const kind = [node.wires && "unit", node.lit && "lit", node.bias && "bias"]
    .filter(Boolean)
    .join(" ");
  const inside = node.wires ? "Σ" : (node.value ?? "");
  const fits = radius > em * 0.6 && inside.length * em * LETTER <= radius * 2.3;
  return [
    node.name !== "…" &&
      svg("circle", {
        cx: x,
        cy: y,
        r: radius,
        class: kind,
        style: node.wires && `stroke: ${node.colour}`,
      }),
    fits && svg("text", { x, y }, inside),
    node.note && svg("text", { x, y: y + radius + em * 0.8 }, node.note),
  ];
}

function caption(
  { name, result },
  depth,
  [x, y],
  { layers, width, em, radius, room, wrap, beside },
) {
  const gap = radius + em * 0.3;
  if (depth === 0) {
    return wrap(name).map((line, row, lines) =>
      svg("text", { x: x - gap, y: y + (row - (lines.length - 1) / 2) * em, class: "name" }, line),
    );
  }
  const last = depth === layers.length - 1;
  const text = (most) => clipName(name, most) + (result ? ` = ${result}` : "");
  if (last && beside) return svg("text", { x: x + gap, y, class: "result" }, text(room));
  return svg(
    "text",
    { x: last ? width : x, y: y - gap - em * 0.3, class: last ? "weight name" : "weight" },
    text(2 * room),
  );
}

function paint(box) {
  const { layers, summary } = networks.get(box);
  if (!box.clientWidth || !box.clientHeight) return;
  const plan = arrange(
    layers,
    box.clientWidth,
    box.clientHeight,
    parseFloat(getComputedStyle(box).fontSize),
  );
  const placed = layers.flatMap((layer, depth) =>
    layer.map((node, index) => ({ node, depth, spot: plan.at(depth, index) })),
  );
  const wires = placed.flatMap(({ node, depth, spot }) =>
    node.wires ? wiresInto(node, depth, spot, plan) : [],
  );
  const nodes = placed.map(({ node, depth, spot }) => [
    body(node, spot, plan),
    plan.legible(depth) && caption(node, depth, spot, plan),
  ]);
  fill(
    box,
    svg(
      "svg",
      { role: "img", "aria-label": summary },
      wires.map(({ line }) => line),
      nodes,
      wires.map(({ label }) => label),
    ),
  );
}

/**
 * `layers` lists each layer's nodes: { name, value?, result?, note?, lit?, bias? }. A node with a sum also
 * has { colour, faint?, wires: { labels, widths } }, one wire for each node of the layer before.
 */
export function drawNetwork(box, layers, summary) {
  if (!networks.has(box)) resized.observe(box);
  networks.set(box, { layers, summary });
  paint(box);
}

export const biasNode = () => ({ name: t("bias"), value: "1", bias: true });
