// The text of the PREDICTIONS.md file, exactly, and whether it has been saved.
import { byId, onTyping, selectLine } from "./dom.js";
import { saveFile } from "./saving.js";

export class PredictionsText {
  #area = byId("predictions", HTMLTextAreaElement);
  #changed;
  #saved = "";
  #name = "PREDICTIONS.md";
  /** Kept beside the text area, which would turn every line end into \n. */
  text = "";

  /** @param {(isNewFile: boolean) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    onTyping(this.#area, (isNewText) => {
      const { value } = this.#area;
      this.#set(this.text.includes("\r\n") ? value.replaceAll("\n", "\r\n") : value, isNewText);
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
   */
  load(text, name = "PREDICTIONS.md") {
    if (this.#isUnsaved && !confirm("Your edits are not saved. Replace them?")) return;
    this.#saved = this.#area.value = text;
    this.#name = name;
    this.#set(text, true);
  }

  /** @param {string} text */
  edit(text) {
    const { scrollTop } = this.#area;
    this.#area.value = text;
    this.#area.scrollTop = scrollTop;
    this.#set(text, false);
  }

  /** @param {number} line */
  goToLine(line) {
    selectLine(this.#area, line);
  }

  /**
   * @param {string} text
   * @param {boolean} isNewFile
   */
  #set(text, isNewFile) {
    this.text = text;
    byId("unsaved").hidden = !this.#isUnsaved;
    this.#changed(isNewFile);
  }
}
