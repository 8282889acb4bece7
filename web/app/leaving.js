// The browser stores nothing, so leaving the page with work in it has to be confirmed.

/** @param {() => boolean} holdsUnsavedWork */
export function warnOnLeaving(holdsUnsavedWork) {
  addEventListener("beforeunload", (event) => {
    if (holdsUnsavedWork()) event.preventDefault();
  });
}
