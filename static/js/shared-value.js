// The part of the store that all tabs share.

import { recall, remember } from "./storage.js";
import { changed } from "./store.js";

/** Each change starts from the newest, whichever tab wrote that. */
export function sharedValue(key, onChangeElsewhere) {
  let inThisTab = {};
  function get() {
    try {
      return JSON.parse(recall("localStorage", key)) ?? inThisTab;
    } catch {
      return inThisTab;
    }
  }
  addEventListener("storage", (event) => event.key?.endsWith(key) && onChangeElsewhere());
  return {
    get,
    change(changes) {
      inThisTab = changed(get(), changes);
      remember("localStorage", key, JSON.stringify(inThisTab));
    },
  };
}
