// Keeps track of which of the calculator's text exists nowhere else, so that none is lost without a word.
import { byId } from "./dom.js";
import { saveFile } from "./saving.js";

const UNNAMED = "forecasts.txt";

export class OwnText {
  /** @type {(string | Blob)[]} What other input has replaced, latest last. A Blob is a huge paste. */
  #replaced = [];
  /** An example or a file as it was loaded, or the text as it was saved. */
  #keptElsewhere = "";
  #fileName = UNNAMED;
  #lineEnd = "\n";

  get hasReplaced() {
    return this.#replaced.length > 0;
  }

  /** @param {string} text */
  isUnsaved(text) {
    return text.trim() !== "" && text !== this.#keptElsewhere;
  }

  /**
   * @param {string} text
   * @param {string} [fileName]
   * @param {string} [lineEnd] The file's own, which the text area does not keep.
   */
  noteLoaded(text, fileName = UNNAMED, lineEnd = "\n") {
    this.#keptElsewhere = text;
    this.#fileName = fileName;
    this.#lineEnd = lineEnd;
  }

  /** All of the text is gone. It may have been cut, to be pasted back, so its line ends are remembered. */
  noteRetyped() {
    this.noteLoaded("", UNNAMED, this.#lineEnd);
  }

  /** @param {string} text */
  save(text) {
    saveFile(this.#fileName, text.replaceAll("\n", this.#lineEnd), "text/plain");
    this.#keptElsewhere = text;
  }

  /** @param {string | Blob} content */
  setAside(content) {
    if (content instanceof Blob || this.isUnsaved(content)) this.#replaced.push(content);
    this.#offer();
  }

  /**
   * The latest of what was replaced. What it replaces in turn comes round again after the others.
   * @param {() => void} setAsideCurrent
   */
  bringBack(setAsideCurrent) {
    const earlier = this.#replaced.splice(0);
    const latest = earlier.pop() ?? "";
    setAsideCurrent();
    this.#replaced.push(...earlier);
    this.noteLoaded("");
    this.#offer();
    return latest;
  }

  #offer() {
    const count = this.#replaced.length;
    byId("replaced").hidden = count === 0;
    byId("bring-back").textContent = count > 1 ? `Bring back the latest of ${count}` : "Bring it back";
  }
}
