// What the visitor is told about the engine. The markup is templates/engine_status.html.jinja.
import { messageOf, UnusableCopy } from "./errors.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {"loading" | "ready" | "failed"} state
 * @param {string} line
 */
function show(state, line) {
  document.documentElement.dataset.engine = state;
  element("engine-failure").hidden = state !== "failed";
  const status = element("engine-status");
  if (status.textContent !== line) status.textContent = line; // A screen reader announces every write.
}

/** @param {string} stage */
export function showLoading(stage) {
  show("loading", stage);
}

/** @param {string} line Dropped if another file has failed meanwhile. */
export function showProgress(line) {
  if (document.documentElement.dataset.engine === "loading") showLoading(line);
}

export function showReady() {
  show("ready", "Ready. Nothing leaves this device.");
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showFailure(error, retry) {
  const hopeless = error instanceof UnusableCopy;
  element("engine-failure-message").textContent = messageOf(error);
  element("engine-failure-advice").hidden = !hopeless;
  element("engine-retry").hidden = hopeless;
  element("engine-retry").onclick = retry;
  show("failed", "Not running.");
}

/** Writes the download's full address into the page, so that a copy made by "Save page as" can point back to it. */
export function rememberDownloadAddress() {
  for (const link of document.querySelectorAll("[data-saved-copy-link]")) {
    link.setAttribute("href", new URL("brierly.html", location.href).href);
  }
}
