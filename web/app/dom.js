// Small helpers over the DOM.

/**
 * The element with this id, which the page's template must have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Listens for an event on whatever matches the selector, now or after markup is replaced.
 * @param {HTMLElement} root
 * @param {string} type
 * @param {string} selector
 * @param {(element: any, event: Event) => unknown} listener
 */
export function on(root, type, selector, listener) {
  const handle = (/** @type {Event} */ event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) listener(element, event);
  };
  root.addEventListener(type, handle, { capture: true }); // Captured, since "toggle" does not bubble.
}

/** @type {WeakMap<HTMLElement, string>} */
const shownMarkup = new WeakMap();

/**
 * Shows markup that the core has escaped. The keyboard stays on the control with the same data-key.
 * @param {HTMLElement} region
 * @param {string} markup
 */
export function show(region, markup) {
  if (shownMarkup.get(region) === markup) return;
  shownMarkup.set(region, markup);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  region.innerHTML = markup;
  if (!focused) return;
  const successor = key ? region.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (!(successor instanceof HTMLElement)) region.tabIndex = -1;
  (successor instanceof HTMLElement ? successor : region).focus({ preventScroll: true });
}

/**
 * Tells a screen reader, without moving the focus.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Selects a line of a text area that does not wrap, and brings it into view.
 * @param {HTMLTextAreaElement} area
 * @param {number} line From 1.
 */
export function selectLine(area, line) {
  const lines = area.value.split("\n", line);
  const end = lines.join("\n").length;
  area.focus();
  area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
  area.scrollTop = (line - 1) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 3;
  area.scrollLeft = 0;
}

/**
 * Calls back with a file that is picked with the input or dropped on the zone.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} zone
 * @param {(file: File) => unknown} open
 */
export function acceptFiles(input, zone, open) {
  const openPicked = () => {
    const file = input.files?.[0];
    if (file) open(file);
    input.value = ""; // So that picking the same file again, after editing it, is a change too.
  };
  input.addEventListener("change", openPicked);
  openPicked(); // One may have been picked before this script ran.
  zone.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dragging");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}

/**
 * @param {string} text
 * @returns {string} Markup that shows the text as an error.
 */
export function refusal(text) {
  const box = Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
  return box.outerHTML;
}
