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

const CONTROLS = "button, select, input, summary, [tabindex]";
// These hold their content already, so the core is not told when they open.
const FOLDS_OF_THE_PAGE = "details:not([data-fold])";

/** @type {WeakMap<HTMLElement, string>} */
const shownMarkup = new WeakMap();

/**
 * Shows markup that the core has escaped. The keyboard stays on the same control, and what was unfolded or scrolled stays so.
 * @param {HTMLElement} region
 * @param {string} markup
 */
export function show(region, markup) {
  if (shownMarkup.get(region) === markup) return;
  shownMarkup.set(region, markup);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const focusedName = focused && nameOf(focused);
  const unfolded = new Set([...region.querySelectorAll(`${FOLDS_OF_THE_PAGE}[open] > summary`)].map(nameOf));
  const scrolled = new Map([...region.querySelectorAll(".scroller")].map((box) => [nameOf(box), [box.scrollLeft, box.scrollTop]]));
  region.innerHTML = markup;
  for (const box of region.querySelectorAll(".scroller")) {
    const [left, top] = scrolled.get(nameOf(box)) ?? [];
    if (left || top) box.scrollTo(left, top);
  }
  for (const summary of region.querySelectorAll(`${FOLDS_OF_THE_PAGE} > summary`)) {
    if (unfolded.has(nameOf(summary))) summary.parentElement?.setAttribute("open", "");
  }
  if (!focused || focused === region) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (region.querySelectorAll(CONTROLS));
  const successor = [...controls].find((control) => nameOf(control) === focusedName);
  // More may have been typed since this markup was asked for.
  if (focused instanceof HTMLInputElement && focused.matches("[type=search], [data-resolve-first]") && successor instanceof HTMLInputElement) {
    successor.value = focused.value;
    successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  const places = /** @type {HTMLElement[]} */ ([successor, region, region.closest("section")].filter(Boolean));
  for (const place of places) {
    if (place !== successor) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    if (place.matches("th select")) bringInSideways(place); // A column moves when it gains or loses its role.
    if (document.activeElement === place) return; // An emptied region may not be drawn, and then takes no focus.
  }
}

/** @param {HTMLElement} control */
function bringInSideways(control) {
  const box = /** @type {HTMLElement} */ (control.closest(".scroller"));
  const [inner, outer] = [control, box].map((element) => element.getBoundingClientRect());
  if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += inner.right - outer.right + 8;
}

/**
 * What tells a control from the others of its region, from one rendering to the next.
 * @param {Element} control
 */
function nameOf(control) {
  const ownName = ["data-key", "data-option", "aria-label"].map((name) => control.getAttribute(name)).find(Boolean);
  const holder = /** @type {HTMLElement | null} */ (control.closest("[data-fold], [data-table]"));
  return `${holder?.dataset.fold ?? holder?.dataset.table} ${ownName ?? control.textContent}`;
}

/**
 * Hides an element, handing the keyboard on if it is there.
 * @param {HTMLElement} element
 * @param {HTMLElement} successor
 */
export function hide(element, successor) {
  if (element.contains(document.activeElement)) successor.focus({ preventScroll: true });
  element.hidden = true;
}

/**
 * Tells a screen reader, without moving the focus.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {(isNewText: boolean) => void} typed True if all of the earlier text is gone, false for an edit.
 */
export function onTyping(area, typed) {
  let replacingAll = false;
  area.addEventListener("beforeinput", () => {
    replacingAll = area.selectionEnd - area.selectionStart === area.value.length;
  });
  area.addEventListener("input", () => typed(replacingAll || area.value.trim() === ""));
}

/**
 * Changes the text without moving what is in sight.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function rewrite(area, text) {
  const { scrollTop } = area;
  area.value = text;
  area.scrollTop = scrollTop;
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
 * Calls back with the files that are picked with the input or dropped on the zone.
 * @param {HTMLInputElement} input
 * @param {HTMLElement | null} zone
 * @param {(...files: File[]) => unknown} open
 * @param {(...files: File[]) => unknown} [dropped] Takes the place of `open` for files that are dropped.
 */
export function acceptFiles(input, zone, open, dropped = open) {
  const openPicked = () => {
    if (input.files?.length) open(...input.files);
    input.value = ""; // So that picking the same file again, after editing it, is a change too.
  };
  input.addEventListener("change", openPicked);
  openPicked(); // One may have been picked before this script ran.
  if (!zone) return;
  zone.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dragging");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    dropped(...event.dataTransfer.files);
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
