// A student's answers, kept in this browser alone.

const key = (id) => `perceptron-lab:practice:${id}`;

// A browser may refuse storage, as many do in a course page's frame. The tab then remembers.
const inThisTab = new Map();

/** For each question of a set that was begun: { answer, hints, checked, solved }. */
export function recall(id) {
  try {
    return JSON.parse(localStorage.getItem(key(id))) ?? inThisTab.get(id) ?? {};
  } catch {
    return inThisTab.get(id) ?? {};
  }
}

export function remember(id, progress) {
  inThisTab.set(id, progress);
  try {
    localStorage.setItem(key(id), JSON.stringify(progress));
  } catch {
    // The tab has it.
  }
}
