// What the browser keeps for us. It may refuse, as many do in a course page's frame.

/** `area` is "sessionStorage", which is one tab's own, or "localStorage", which all tabs share. */
export function recall(area, key) {
  try {
    return window[area].getItem(`perceptron-lab:${key}`);
  } catch {
    return null;
  }
}

/** Whether the browser took it. */
export function remember(area, key, text) {
  try {
    window[area].setItem(`perceptron-lab:${key}`, text);
    return true;
  } catch {
    return false;
  }
}
