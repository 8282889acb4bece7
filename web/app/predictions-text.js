// The text of the PREDICTIONS.md file, exactly, and whether it has been saved.
import { byId, selectLine } from "./dom.js";
import { saveFile } from "./saving.js";

export class PredictionsText {
  #area = byId("predictions", HTMLTextAreaElement);
  #changed;
  #saved = "";
  #name = "PREDICTIONS.md";
  /** Kept beside the text area, which would turn every line end into \n. */
  text = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#area.addEventListener("input", () => {
      this.#set(this.text.includes("\r\n") ? this.#area.value.replaceAll("\n", "\r\n") : this.#area.value);
    });
    addEventListener("beforeunload", (event) => {
      if (this.#isUnsaved) event.preventDefault();
    });
    byId("save-file").addEventListener("click", () => {
      saveFile(this.#name, this.text, "text/markdown");
      this.#saved = this.text;
      byId("unsaved").hidden = true;
    });
  }

  get #isUnsaved() {
    return this.text !== this.#saved && this.text.trim() !== "";
  }

  /**
   * Replaces the file, unless the user would rather keep unsaved edits.
   * @param {string} text
   * @param {string} [name]
   * @returns {boolean} Whether it was replaced.
   */
  load(text, name = "PREDICTIONS.md") {
    if (this.#isUnsaved && !confirm("Your edits are not saved. Replace them?")) return false;
    this.#saved = this.#area.value = text;
    this.#name = name;
    this.#set(text);
    return true;
  }

  /** @param {string} text */
  edit(text) {
    const { scrollTop } = this.#area;
    this.#area.value = text;
    this.#area.scrollTop = scrollTop;
    this.#set(text);
  }

  /** @param {number} line */
  goToLine(line) {
    selectLine(this.#area, line);
  }

  /** @param {string} text */
  #set(text) {
    this.text = text;
    byId("unsaved").hidden = !this.#isUnsaved;
    this.#changed();
  }
}
