// The text of the PREDICTIONS.md file, exactly, and whether it has been saved.
/** @import { Reply } from "./requests.js" */
import { fromBase64 } from "../engine/unpack.js";
import { byId, hide, onTyping, rewrite, selectLine } from "./dom.js";
import { guardWork, showUnsavedWork } from "./leaving.js";
import { lineEndOf, withTyping } from "./line-ends.js";
import { saveFile, sayOnButton } from "./saving.js";

export class PredictionsText {
  #area = byId("predictions", HTMLTextAreaElement);
  #changed;
  #encode;
  #saved = "";
  #name = "PREDICTIONS.md";
  #encoding = "utf-8";
  /** @type {string[]} The text before each edit by a form, since the last typing. */
  #earlier = [];
  #lastWithLines = "";
  text = "";

  /**
   * @param {(isNewFile: boolean) => void} changed
   * @param {(text: string, encoding: string) => Promise<Reply<"save_predictions">>} encode
   */
  constructor(changed, encode) {
    this.#changed = changed;
    this.#encode = encode;
    onTyping(this.#area, (isNewText) => {
      this.#earlier = [];
      this.#set(withTyping(this.text, this.#area, this.#lastWithLines), isNewText);
    });
    guardWork("PREDICTIONS.md", () => this.#isUnsaved);
    byId("save-file").addEventListener("click", () => this.#save());
    byId("undo-edit").addEventListener("click", () => this.#rewrite(this.#earlier.pop() ?? this.text));
  }

  get #isUnsaved() {
    return this.text !== this.#saved && this.text.trim() !== "";
  }

  /**
   * Replaces the file, unless the user would rather keep unsaved edits.
   * @param {{text: string, encoding?: string}} file
   * @param {string} [name]
   */
  load({ text, encoding = "utf-8" }, name = "PREDICTIONS.md") {
    if (this.#isUnsaved && !confirm("Your edits are not saved. Replace them?")) return;
    this.#saved = this.#area.value = text;
    this.#name = byId("predictions-name").textContent = name;
    this.#encoding = encoding;
    this.#earlier = [];
    this.#set(text, true);
  }

  /** @param {string} text */
  edit(text) {
    this.#earlier.push(this.text);
    this.#rewrite(text);
  }

  /** @param {number} line */
  goToLine(line) {
    selectLine(this.#area, line);
  }

  async #save() {
    const { text } = this;
    if (text.trim() === "") return sayOnButton(byId("save-file"), "Nothing to save");
    const reply = this.#encoding === "utf-8" ? null : await this.#encode(text, this.#encoding);
    if (reply?.error && !confirm(`${reply.error.message}\n\nSave it as UTF-8 now?`)) return;
    if (reply?.error) this.#encoding = "utf-8";
    saveFile(this.#name, reply && !reply.error ? fromBase64(reply.base64) : text, "text/markdown");
    this.#saved = text;
    this.#showIfUnsaved();
  }

  #showIfUnsaved() {
    byId("unsaved").hidden = !this.#isUnsaved;
    showUnsavedWork();
  }

  /** @param {string} text */
  #rewrite(text) {
    rewrite(this.#area, text);
    this.#set(text, false);
  }

  /**
   * @param {string} text
   * @param {boolean} isNewFile
   */
  #set(text, isNewFile) {
    this.text = text;
    if (lineEndOf(text)) this.#lastWithLines = text;
    this.#showIfUnsaved();
    if (this.#earlier.length) byId("undo-edit").hidden = false;
    else hide(byId("undo-edit"), byId("add-question"));
    this.#changed(isNewFile);
  }
}
