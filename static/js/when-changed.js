// Drawing or asking again only when there is something new.

/** Gives a function that calls `act` only if its arguments differ from those of the time before. */
export function whenChanged(act) {
  let last;
  return (...given) => {
    const now = JSON.stringify(given);
    if (now === last) return;
    last = now;
    act(...given);
  };
}
