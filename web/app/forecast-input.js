// The calculator's input: the text area, or a file or huge paste that is attached in its place.
import { acceptFiles, byId, hide, onTyping, selectLine } from "./dom.js";

// Past this size a text area makes typing slow.
export const MOST_TEXT_BYTES = 300_000;

export class ForecastInput {
  #area = byId("forecasts", HTMLTextAreaElement);
  #picker = byId("file", HTMLInputElement);
  #changed;
  /** @type {Blob | null} Kept, unread, so that it can be sent again to a fresh worker. */
  #attached = null;
  #replacedText = "";
  /** An example or a file as it was loaded, which is not worth bringing back over the user's own text. */
  #loadedText = "";

  /** @param {(isNewInput: boolean) => void} changed False for an edit, after which earlier choices still apply. */
  constructor(changed) {
    this.#changed = changed;
    const area = this.#area;
    onTyping(area, (isNewText) => {
      this.#attached = null;
      changed(isNewText);
    });
    area.addEventListener("paste", (event) => this.#divertHugePaste(event));
    byId("attachment-close").addEventListener("click", () => {
      this.#attached = null;
      this.#showArea();
      changed(true);
      area.focus();
    });
    byId("bring-back").addEventListener("click", () => {
      this.setText(this.#replacedText);
      area.focus();
    });
  }

  listenForFiles() {
    acceptFiles(this.#picker, byId("calculator"), (file) => this.#attach(file, file.name));
  }

  get isEmpty() {
    return !this.#attached && this.#area.value.trim() === "";
  }

  /** Whether a file is attached whose text, or first lines, have yet to be shown. */
  get awaitsText() {
    return this.#attached !== null && this.#area.hidden && byId("attachment-start").textContent === "";
  }

  get isFile() {
    return this.#attached instanceof File;
  }

  get size() {
    return this.#attached?.size ?? this.#area.value.length;
  }

  get limit() {
    return Number(this.#picker.dataset.limit);
  }

  /** What to score: with nothing entered, the example that the placeholder shows. */
  async bytes() {
    if (this.#attached) return new Uint8Array(await this.#attached.arrayBuffer());
    return new TextEncoder().encode(this.isEmpty ? this.#area.placeholder : this.#area.value);
  }

  /** @param {string} text */
  setText(text) {
    this.#attached = null;
    this.#putInArea(text);
    this.#changed(true);
  }

  /**
   * A small text file goes into the text area, where it can be corrected; its bytes are scored until it is.
   * @param {{whole: boolean, content: string}} text
   */
  showAttachedText({ whole, content }) {
    if (whole) this.#putInArea(content);
    else byId("attachment-start").textContent = content;
  }

  /**
   * @param {number} line
   * @returns {boolean} Whether the text area holds the input.
   */
  goToLine(line) {
    const isShown = !this.#area.hidden && !this.isEmpty;
    if (isShown) selectLine(this.#area, line);
    return isShown;
  }

  /** @param {string} text */
  #putInArea(text) {
    const before = this.#area.value;
    this.#area.value = text;
    if (before.trim() && before !== this.#area.value && before !== this.#loadedText) {
      this.#replacedText = before;
      byId("replaced").hidden = false;
    } else if (text === this.#replacedText) {
      byId("replaced").hidden = true;
    }
    this.#loadedText = text === this.#replacedText ? "" : this.#area.value;
    this.#showArea();
  }

  #showArea() {
    this.#area.hidden = false;
    hide(byId("attachment"), this.#area);
  }

  /**
   * @param {Blob} content
   * @param {string} name
   */
  #attach(content, name) {
    this.#attached = content;
    byId("attachment-name").textContent = name;
    byId("attachment-size").textContent = sizeInWords(content.size);
    byId("attachment-start").textContent = "";
    byId("attachment").hidden = false;
    hide(this.#area, byId("attachment-close"));
    this.#changed(true);
  }

  /** @param {ClipboardEvent} event */
  #divertHugePaste(event) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= MOST_TEXT_BYTES) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.#area;
    this.#attach(new Blob([value.slice(0, selectionStart), pasted, value.slice(selectionEnd)]), "Pasted text");
  }
}

/** @param {number} bytes */
export function sizeInWords(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
