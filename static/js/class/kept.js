// What a browser keeps about a room. None of it is in the page's store, so no link can hold it.

import { recall, remember } from "../storage.js";

/** A JSON value that all tabs share. Where storage is refused, it lasts as long as the page. */
export function kept(name) {
  let own = null;
  return {
    get() {
      try {
        return JSON.parse(recall("localStorage", name) ?? JSON.stringify(own));
      } catch {
        return own;
      }
    },
    set: (value) => remember("localStorage", name, JSON.stringify((own = value))),
    onChangeElsewhere: (act) =>
      addEventListener("storage", ({ key }) => key?.endsWith(name) && act()),
  };
}

/** { code, key } of the room that this browser is the teacher of. */
export const teachersRoom = kept("class-room");
