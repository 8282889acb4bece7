// Resolving a list by clicks or keys. Each outcome is written into the user's own text, and can be undone.
/** @import { ForecastInput } from "./forecast-input.js" */
/** @import { Reply } from "./requests.js" */
import { announce, byId, hide, on } from "./dom.js";

/** @type {Record<string, string>} */
const OUTCOME_OF_KEY = { y: "yes", n: "no", v: "void" };

export class Resolving {
  #rows = byId("rows");
  #input;
  #write;
  /** @type {{before: string, after: string, line: number}[]} */
  #steps = [];
  /** Each step starts from the text that the one before it left, however fast the keys come. */
  #queue = Promise.resolve();
  /** The line whose buttons get the keyboard once they are shown. */
  #wantedLine = 0;

  /**
   * @param {ForecastInput} input
   * @param {(text: string, line: number, outcome: string) => Promise<Reply<"resolve">>} write
   */
  constructor(input, write) {
    this.#input = input;
    this.#write = write;
    on(this.#rows, "click", "[data-resolve]", (button, event) => this.#resolve(button, /** @type {MouseEvent} */ (event).detail > 0));
    on(this.#rows, "submit", "[data-resolve-number]", (form, event) => {
      event.preventDefault();
      this.#resolve(form, false, String(new FormData(/** @type {HTMLFormElement} */ (form)).get("outcome")));
    });
    // The second half of a double click lands on the button that has taken the first one's place.
    on(this.#rows, "click", "[data-reopen]", (button, event) => {
      if (/** @type {MouseEvent} */ (event).detail < 2) this.#reopen(lineOf(button));
    });
    this.#rows.addEventListener("keydown", (event) => this.#keyPressed(event));
    byId("undo-resolve").addEventListener("click", () => this.#undo());
  }

  /** Call after the rows have been shown anew. */
  rowsShown() {
    if (!this.#canUndo) hide(byId("undo-resolve"), this.#rows);
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.#rows.querySelectorAll("[data-reopen]"))) {
      button.hidden = !this.#lastStepOn(lineOf(button));
    }
    const isAdrift = document.activeElement === this.#rows;
    if (this.#wantedLine && isAdrift) this.#openRowFrom(this.#wantedLine)?.focus({ preventScroll: true });
  }

  get #canUndo() {
    return this.#steps.at(-1)?.after === this.#input.text;
  }

  /**
   * Only among the steps since the last typing, which may have moved the lines.
   * @param {number} line
   */
  #lastStepOn(line) {
    return this.#canUndo ? this.#steps.findLast((step) => step.line === line) : undefined;
  }

  /** @param {KeyboardEvent} event */
  #keyPressed({ key, target, ctrlKey, metaKey, altKey, shiftKey, repeat }) {
    if (target instanceof HTMLInputElement && target.type === "text") return; // The keys are then part of a number or its unit.
    if ((ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === "z") return this.#undo();
    if (ctrlKey || metaKey || altKey || repeat || !(target instanceof Element)) return;
    if (key.toLowerCase() === "u") return this.#undo();
    const outcome = OUTCOME_OF_KEY[key.toLowerCase()];
    const button = outcome && target.closest("tr")?.querySelector(`[data-resolve="${outcome}"]`);
    if (button instanceof HTMLElement) this.#resolve(button, false);
  }

  /**
   * @param {HTMLElement} button
   * @param {boolean} byMouse The list then stays where it is, under the pointer.
   * @param {string} outcome
   */
  #resolve(button, byMouse, outcome = button.dataset.resolve ?? "") {
    const line = lineOf(button);
    this.#wantedLine = line + 1;
    (this.#openRowFrom(line + 1) ?? this.#rows).focus({ preventScroll: byMouse });
    this.#queue = this.#queue.then(async () => {
      const before = this.#input.text;
      const reply = await this.#write(before, line, outcome);
      if (before !== this.#input.text) return; // Typed over in the meantime.
      byId("resolve-failure").textContent = reply.error?.message ?? "";
      if (reply.error) button.querySelector("input")?.focus({ preventScroll: true });
      if (reply.error) return byId("resolve-failure").scrollIntoView({ block: "nearest" });
      this.#step(line, reply.text);
      announce(`Line ${line}: ${outcome}.`);
    });
  }

  /**
   * Takes one click back, whatever came after it. A heading that it added stays, since later ones need it.
   * @param {number} line
   */
  #reopen(line) {
    this.#wantedLine = line;
    this.#rows.focus({ preventScroll: true });
    this.#queue = this.#queue.then(() => {
      const step = this.#lastStepOn(line);
      if (!step) return;
      const [before, after] = [step.before, step.after].map((text) => text.split("\n"));
      const wasWritten = (/** @type {number} */ at) =>
        before[at] !== after[at] && this.#rows.querySelector(`[data-line="${at + 1}"]`);
      this.#step(line, this.#input.text.split("\n").map((text, at) => (wasWritten(at) ? before[at] : text)).join("\n"));
      announce(`Line ${line} is open again.`);
    });
  }

  /**
   * @param {number} line
   * @param {string} after
   */
  #step(line, after) {
    if (!this.#canUndo) this.#steps = [];
    this.#steps.push({ before: this.#input.text, after, line });
    this.#input.edit(after);
    byId("undo-resolve").hidden = false;
  }

  #undo() {
    this.#queue = this.#queue.then(() => {
      const step = this.#canUndo && this.#steps.pop();
      if (!step) return;
      this.#wantedLine = step.line;
      if (this.#rows.contains(document.activeElement)) this.#rows.focus({ preventScroll: true });
      this.#input.edit(step.before);
      announce(`The change to line ${step.line} was undone.`);
    });
  }

  /** @param {number} line */
  #openRowFrom(line) {
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (this.#rows.querySelectorAll("[data-resolve]:first-child, [data-resolve-first]"));
    return [...buttons].find((button) => lineOf(button) >= line);
  }
}

/** @param {HTMLElement} button */
function lineOf(button) {
  return Number(button.closest("tr")?.dataset.line);
}
