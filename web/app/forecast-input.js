// The calculator's input: the text area, or a file or huge paste that is attached in its place; and further files.
/** @import { GivenFile } from "./requests.js" */
import { acceptFiles, announce, byId, hide, onTyping, rewrite, selectLine } from "./dom.js";
import { askAboutDrop } from "./drop-question.js";
import { FurtherFiles, isNamedAsRecipe } from "./further-files.js";
import { guardWork, showUnsavedWork } from "./leaving.js";
import { lineEndOf } from "./line-ends.js";
import { OwnText } from "./own-text.js";

/**
 * After an edit the choices still apply, and when the files change they do as far as they fit. New input has none.
 * @typedef {"edit" | "files" | "new"} Change
 */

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
    this.#changed(this.isEmpty ? "new" : "files");
  });
  /** @type {Blob | null} Kept, unread, so that it can be sent again to a fresh worker. */
  #attached = null;
  #own = new OwnText();
  #exampleText = "";
  /** The file whose text is in the text area. It keeps its name when it is edited. */
  #textName = TYPED;

  /** @param {(change: Change) => void} changed */
  constructor(changed) {
    this.#changed = (/** @type {Change} */ change) => {
      this.#showFurther();
      byId("save-text").hidden = this.#area.hidden || !this.#own.isUnsaved(this.text);
      showUnsavedWork();
      changed(change);
    };
    const area = this.#area;
    onTyping(area, (isNewText) => {
      this.#attached = null;
      if (isNewText) this.#further.dropMadeUp();
      if (isNewText) this.#own.noteRetyped();
      if (isNewText) this.#textName = TYPED;
      this.#changed(isNewText ? "new" : "edit");
    });
    area.addEventListener("paste", (event) => this.#divertHugePaste(event));
    byId("attachment-close").addEventListener("click", () => {
      this.#detach();
      this.#showArea();
      this.#changed(this.#further.holdsData ? "files" : "new");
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
    guardWork("your typed forecasts", () => this.#own.hasReplaced || this.#own.isUnsaved(this.text) || this.#hugePaste !== null);
  }

  get text() {
    return this.#area.value;
  }

  /** @param {string} text The same input, with a change. */
  edit(text) {
    this.#attached = null;
    rewrite(this.#area, text);
    this.#changed("edit");
  }

  get #hugePaste() {
    return this.#attached instanceof File ? null : this.#attached;
  }

  listenForFiles() {
    acceptFiles(this.#picker, byId("calculator"), (...files) => this.#open(files), (...files) => this.#drop(files));
    acceptFiles(byId("further-file", HTMLInputElement), null, (...files) => this.#add(files));
    this.#showFurther();
  }

  get isEmpty() {
    return !this.#hasMain && this.#further.files.length === 0;
  }

  get #hasMain() {
    return this.#attached !== null || this.#area.value.trim() !== "";
  }

  get mainName() {
    return this.#attached instanceof File ? this.#attached.name : this.#attached ? TYPED : this.#textName;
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
    const names = blobs.map((blob) => (blob instanceof File ? blob.name : this.mainName));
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
    this.#changed("new");
  }

  #bringBack() {
    const content = this.#own.bringBack(() => this.#clearMain());
    if (content instanceof Blob) return this.#attach(content, PASTED);
    this.#area.value = content;
    this.#changed("new");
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
  goToLine(line, file) {
    if (this.showsText(file)) selectLine(this.#area, line);
    return this.showsText(file);
  }

  /** @param {string} [file] Set where there are several. */
  showsText(file = this.mainName) {
    return !this.#area.hidden && this.#hasMain && file === this.mainName;
  }

  /** The names of all that the user has entered or opened, but for recipes. */
  get #ownNames() {
    const isExample = this.#attached === null && this.text === this.#exampleText;
    const further = this.#further.areMadeUp ? [] : this.#further.files.filter((file) => !isNamedAsRecipe(file));
    return [...(this.#hasMain && !isExample ? [this.mainName] : []), ...further.map(({ name }) => name)];
  }

  /**
   * Where there is input already, only the user knows whether the files are to join it or to replace it.
   * @param {File[]} files
   */
  async #drop(files) {
    const held = this.#ownNames;
    const wish = held.length && !files.every(isNamedAsRecipe) ? await askAboutDrop(files, held) : "replace";
    if (wish === "add") this.#add(files);
    if (wish === "replace") this.#open(files);
  }

  /**
   * The files take the place of all the input. A recipe is no input: it joins what is there, and stays for what follows.
   * @param {File[]} files
   */
  #open(files) {
    const inputs = files.filter((file) => !isNamedAsRecipe(file));
    if (inputs.length === 0) {
      if (this.#ownNames.length === 0) this.#clearMain();
      this.#further.dropMadeUp();
      return this.#add(files);
    }
    const held = this.#ownNames;
    const isUpdate = inputs.length === files.length && inputs.some(({ name }) => held.includes(name));
    this.#further.dropMadeUp();
    this.#further.dropData();
    this.#further.add(inputs.length === 1 ? files.filter(isNamedAsRecipe) : files);
    if (inputs.length === 1) return this.#attach(inputs[0], inputs[0].name, isUpdate ? "files" : "new");
    this.#clearMain();
    this.#changed(isUpdate ? "files" : "new");
  }

  /**
   * The files join the input. One that has the name of an earlier file takes its place.
   * @param {File[]} files
   */
  #add(files) {
    // A recipe settles much that the choices would contradict.
    const change = files.some(isNamedAsRecipe) ? "new" : "files";
    const update = this.#hasMain ? files.find(({ name }) => name === this.mainName) : undefined;
    this.#further.add(files.filter((file) => file !== update));
    this.#further.areMadeUp = false;
    if (update && this.#further.files.length === 0) return this.#attach(update, update.name, change);
    if (update) this.#clearMain();
    if (update) this.#further.files.unshift(update);
    this.#changed(change);
  }

  #clearMain() {
    this.#detach();
    this.#putInArea("");
  }

  #showFurther() {
    this.#further.show(this.#hasMain ? this.mainName : null);
    if (this.isEmpty) hide(byId("add-file"), this.#picker);
    else byId("add-file").hidden = false;
  }

  /**
   * @param {string} text
   * @param {string} [fileName]
   */
  #putInArea(text, fileName) {
    const before = this.text;
    this.#area.value = text;
    if (before !== this.text) this.#own.setAside(before);
    this.#own.noteLoaded(this.text, fileName, lineEndOf(text));
    this.#textName = fileName ?? TYPED;
    this.#showArea();
  }

  #showArea() {
    this.#area.hidden = false;
    hide(byId("attachment"), this.#area);
  }

  /**
   * @param {Blob} content
   * @param {string} name
   * @param {Change} change
   */
  #attach(content, name, change = "new") {
    this.#detach();
    this.#attached = content;
    byId("attachment-name").textContent = name;
    byId("attachment-size").textContent = sizeInWords(content.size);
    byId("attachment-start").textContent = "";
    byId("attachment").hidden = false;
    hide(this.#area, byId("attachment-close"));
    this.#changed(change);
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
