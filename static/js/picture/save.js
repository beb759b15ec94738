// The picture as a file that needs no style sheet.

import { download } from "../dom.js";

const STYLES = (
  "color fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap " +
  "stroke-linejoin opacity font-family font-size font-weight text-anchor dominant-baseline paint-order"
).split(" ");
const SHARPNESS = 2;

/** Download an <svg> of the page as "svg" or "png". */
export async function savePicture(node, format) {
  const copy = node.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  node.querySelectorAll("*").forEach((original, at) => {
    const style = getComputedStyle(original);
    for (const name of STYLES) copies[at].style.setProperty(name, style.getPropertyValue(name));
  });
  const { width, height } = node.getBoundingClientRect();
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  copy.style.background = getComputedStyle(node.closest(".picture")).backgroundColor;
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  if (format === "svg") return download("picture.svg", file);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [SHARPNESS * width, SHARPNESS * height];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => download("picture.png", png));
}
