async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))));
  const faults = [];
  const name = (node) => `${node.tagName} ${node.getAttribute("class") ?? ""}: ${node.textContent.trim().slice(0, 40)}`;
  const spills = (node) => node.scrollHeight > node.clientHeight + 2 || node.scrollWidth > node.clientWidth + 2;
  if (spills(document.documentElement)) faults.push("the page scrolls");
  for (const node of document.querySelectorAll("main, main *, footer *")) {
    if (!node.checkVisibility() || node.closest(".unseen")) continue;
    const style = getComputedStyle(node);
    const box = node.matches("main, .panel") || (style.overflowY !== "visible" && !node.closest("svg, .chart, input, select"));
    if (box && spills(node)) faults.push(`spills: ${name(node)}`);
    if (![...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim())) continue;
    const scale = node.getScreenCTM ? Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b) : 1;
    if (parseFloat(style.fontSize) * scale < 23.9) faults.push(`small: ${name(node)}`);
  }
  return faults;
}
