// The calculator's input: the text area, or a file or huge paste that is attached in its place; and further files.
/** @import { GivenFile } from "./requests.js" */
import { acceptFiles, announce, byId, hide, onTyping, rewrite, selectLine } from "./dom.js";
import { FurtherFiles, isNamedAsRecipe } from "./further-files.js";
import { warnOnLeaving } from "./leaving.js";
import { OwnText } from "./own-text.js";

// Past this size a text area makes typing slow.
export const MOST_TEXT_BYTES = 300_000;
const TYPED = "Your text";
const PASTED = "Pasted text";

export class ForecastInput {
  #area = byId("forecasts", HTMLTextAreaElement);
  #picker = byId("file", HTMLInputElement);
  #changed;
  #further = new FurtherFiles((isMain) => {
    if (isMain) this.#clearMain();
    this.#changed(true);
  });
  /** @type {Blob | null} Kept, unread, so that it can be sent again to a fresh worker. */
  #attached = null;
  #own = new OwnText();
  #exampleText = "";

  /** @param {(isNewInput: boolean) => void} changed False for an edit, after which earlier choices still apply. */
  constructor(changed) {
    this.#changed = (/** @type {boolean} */ isNewInput) => {
      this.#showFurther();
      byId("save-text").hidden = this.#area.hidden || !this.#own.isUnsaved(this.text);
      changed(isNewInput);
    };
    const area = this.#area;
    onTyping(area, (isNewText) => {
      this.#attached = null;
      if (isNewText) this.#further.dropMadeUp();
      if (isNewText) this.#own.noteLoaded("");
      this.#changed(isNewText);
    });
    area.addEventListener("paste", (event) => this.#divertHugePaste(event));
    byId("attachment-close").addEventListener("click", () => {
      this.#detach();
      this.#showArea();
      this.#changed(true);
      area.focus();
    });
    byId("bring-back").addEventListener("click", () => {
      this.#further.dropMadeUp();
      this.#bringBack();
      (area.hidden ? byId("attachment-close") : area).focus();
    });
    byId("save-text").addEventListener("click", () => {
      this.#own.save(this.text);
      announce("Saved.");
    });
    warnOnLeaving(() => this.#own.hasReplaced || this.#own.isUnsaved(this.text) || this.#hugePaste !== null);
  }

  get text() {
    return this.#area.value;
  }

  /** @param {string} text The same input, with a change. */
  edit(text) {
    this.#attached = null;
    rewrite(this.#area, text);
    this.#changed(false);
  }

  get #hugePaste() {
    return this.#attached instanceof File ? null : this.#attached;
  }

  listenForFiles() {
    acceptFiles(this.#picker, byId("calculator"), (...files) => this.#open(files));
    acceptFiles(byId("further-file", HTMLInputElement), null, (...files) => this.#add(files));
    this.#showFurther();
  }

  get isEmpty() {
    return !this.#hasMain && this.#further.files.length === 0;
  }

  get #hasMain() {
    return this.#attached !== null || this.#area.value.trim() !== "";
  }

  get #mainName() {
    return this.#attached instanceof File ? this.#attached.name : TYPED;
  }

  /** Whether a file is attached whose text, or first lines, have yet to be shown. */
  get awaitsText() {
    const isAlone = this.#further.files.length === 0;
    return isAlone && this.#attached !== null && this.#area.hidden && byId("attachment-start").textContent === "";
  }

  get size() {
    return this.#further.files.reduce((sum, file) => sum + file.size, this.#attached?.size ?? this.#area.value.length);
  }

  get limit() {
    return Number(this.#picker.dataset.limit);
  }

  /**
   * What to score: with nothing entered, the example that the placeholder shows. Several inputs follow each other.
   * @returns {Promise<{bytes: Uint8Array<ArrayBuffer>, is_file: boolean, files: GivenFile[]}>}
   */
  async read() {
    const main = this.#attached ?? new Blob([this.isEmpty ? this.#area.placeholder : this.#area.value]);
    const further = this.#further.files;
    const blobs = further.length && !this.#hasMain ? further : [main, ...further];
    const names = blobs.map((blob) => (blob instanceof File ? blob.name : TYPED));
    const files = (further.length ? blobs : []).map((blob, at) => ({
      name: names.indexOf(names[at]) === at ? names[at] : `${names[at]} (${at + 1})`,
      size: blob.size,
      is_file: blob instanceof File,
    }));
    const whole = blobs.length > 1 ? new Blob(blobs) : blobs[0];
    return { bytes: new Uint8Array(await whole.arrayBuffer()), is_file: main instanceof File, files };
  }

  /**
   * @param {string} text
   * @param {File[]} files Those to score beside it.
   */
  loadExample(text, files) {
    Object.assign(this.#further, { files, areMadeUp: true });
    this.#detach();
    this.#putInArea(text);
    this.#exampleText = this.text;
    this.#changed(true);
  }

  #bringBack() {
    const content = this.#own.bringBack(() => this.#clearMain());
    if (content instanceof Blob) return this.#attach(content, PASTED);
    this.#area.value = content;
    this.#changed(true);
  }

  #detach() {
    if (this.#hugePaste) this.#own.setAside(this.#hugePaste);
    this.#attached = null;
  }

  /**
   * A small text file goes into the text area, where it can be corrected; its bytes are scored until it is.
   * @param {{whole: boolean, content: string}} text
   */
  showAttachedText({ whole, content }) {
    if (whole) this.#putInArea(content, this.#attached instanceof File ? this.#attached.name : undefined);
    else byId("attachment-start").textContent = content;
  }

  /**
   * @param {number} line
   * @param {string} [file] Set where there are several.
   * @returns {boolean} Whether the text area holds that line.
   */
  goToLine(line, file = this.#mainName) {
    const isShown = !this.#area.hidden && this.#hasMain && file === this.#mainName;
    if (isShown) selectLine(this.#area, line);
    return isShown;
  }

  /**
   * One file takes the place of the input, unless there are several already. Several join what the user typed.
   * A recipe stays for the files that are opened after it.
   * @param {File[]} files
   */
  #open(files) {
    const isExample = this.#attached === null && this.text === this.#exampleText;
    this.#further.dropMadeUp();
    const inputs = files.filter((file) => !isNamedAsRecipe(file));
    if (inputs.length === 1 && !this.#further.holdsData) {
      this.#further.add(files.filter(isNamedAsRecipe));
      return this.#attach(inputs[0], inputs[0].name);
    }
    if (isExample) this.#area.value = "";
    this.#add(files);
  }

  /** @param {File[]} files */
  #add(files) {
    if (this.#attached instanceof File && files.some(({ name }) => name === this.#mainName)) this.#clearMain();
    this.#further.add(files);
    this.#further.areMadeUp = false;
    this.#changed(true);
  }

  #clearMain() {
    this.#detach();
    this.#putInArea("");
  }

  #showFurther() {
    this.#further.show(this.#hasMain ? this.#mainName : null);
  }

  /**
   * @param {string} text
   * @param {string} [fileName]
   */
  #putInArea(text, fileName) {
    const before = this.text;
    this.#area.value = text;
    if (before !== this.text) this.#own.setAside(before);
    this.#own.noteLoaded(this.text, fileName);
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
    this.#detach();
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
    this.#attach(new Blob([value.slice(0, selectionStart), pasted, value.slice(selectionEnd)]), PASTED);
  }
}

/** @param {number} bytes */
export function sizeInWords(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
