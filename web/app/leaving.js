// The browser stores nothing, so the page shows what is unsaved, and leaving with it has to be confirmed.
// Some browsers, such as Safari on an iPhone, never ask, and there the note on the page is the only warning.
import { byId } from "./dom.js";

/** @type {Map<string, () => boolean>} */
const guarded = new Map();

/**
 * @param {string} name What the note calls this work.
 * @param {() => boolean} isUnsaved
 */
export function guardWork(name, isUnsaved) {
  guarded.set(name, isUnsaved);
}

function unsavedWork() {
  return [...guarded].filter(([, isUnsaved]) => isUnsaved()).map(([name]) => name);
}

/** Follows typing and clicking by itself. Call it after any change that comes later than its event. */
export function showUnsavedWork() {
  const names = unsavedWork();
  byId("unsaved-work").hidden = names.length === 0;
  byId("unsaved-names").textContent = names.join(", ");
}

export function watchUnsavedWork() {
  for (const type of ["input", "click"]) document.addEventListener(type, showUnsavedWork);
  addEventListener("beforeunload", (event) => {
    if (unsavedWork().length) event.preventDefault();
  });
  showUnsavedWork();
}
