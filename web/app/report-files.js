// The take-away formats of a report.
import { copyText, saveFile, sayOnButton } from "./saving.js";

/** @type {Record<string, [suffix: string, type: string]>} */
const FILES = {
  html: ["html", "text/html"],
  csv: ["csv", "text/csv"],
  json: ["json", "application/json"],
  markdown: ["md", "text/markdown"],
};

/**
 * @param {HTMLElement} button Names the format in data-export, and has data-copy if it is for the clipboard.
 * @param {(request: object) => Promise<any>} ask
 */
export async function saveReport(button, ask) {
  const format = button.dataset.export ?? "";
  const { text, error } = await ask({ action: "export", format }).catch((error) => ({ error }));
  if (error) return sayOnButton(button, "Could not be made");
  if ("copy" in button.dataset && (await copyText(button, text))) return;
  const [suffix, type] = FILES[format] ?? ["txt", "text/plain"];
  // Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
  saveFile(`brierly-report.${suffix}`, format === "csv" ? `\ufeff${text}` : text, type);
}
