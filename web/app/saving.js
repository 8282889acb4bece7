// Handing results to the user: as a file, or on the clipboard.
import { announce } from "./dom.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type
 */
export function saveFile(name, content, type) {
  // Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
  const needsMark = /\.csv$/i.test(name) && typeof content === "string" && /[^\0-\x7f]/.test(content);
  const href = URL.createObjectURL(new Blob([needsMark ? "\ufeff" : "", content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies the text, and says on the button whether that worked.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} [html] The same for an editor that keeps tables.
 * @returns {Promise<boolean>}
 */
export async function copyText(button, text, html) {
  const forms = { "text/plain": new Blob([text], { type: "text/plain" }), "text/html": new Blob([html ?? ""], { type: "text/html" }) };
  const isRich = html && "ClipboardItem" in globalThis;
  const { clipboard } = navigator;
  const copied = await (isRich ? clipboard?.write([new ClipboardItem(forms)]) : clipboard?.writeText(text))?.then(
    () => true,
    () => false,
  );
  sayOnButton(button, copied ? "Copied" : "The browser would not copy");
  return Boolean(copied);
}

/**
 * Shows and announces, for a moment, what came of pressing a button.
 * @param {HTMLElement} button
 * @param {string} text
 */
export function sayOnButton(button, text) {
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = text;
  announce(text);
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 2000);
}
