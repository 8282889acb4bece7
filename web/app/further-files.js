// Files that are scored together with the text area, or without it, each with a button to remove it.
import { byId } from "./dom.js";

export class FurtherFiles {
  /** @type {File[]} Kept, unread, so that they can be sent again to a fresh worker. */
  files = [];
  /** Those of an example go when its text does. */
  areMadeUp = false;
  #removed;

  /** @param {(isMain: boolean) => void} removed */
  constructor(removed) {
    this.#removed = removed;
  }

  /**
   * A file that is opened again, as after correcting it, takes the place of the earlier one.
   * @param {File[]} added
   */
  add(added) {
    this.files = [...this.files.filter((file) => !added.some(({ name }) => name === file.name)), ...added];
  }

  dropMadeUp() {
    if (this.areMadeUp) this.files = [];
    this.areMadeUp = false;
  }

  /** @param {string | null} mainName What the text area holds, if anything. */
  show(mainName) {
    const main = mainName !== null && this.files.length ? [this.#item(mainName, null)] : [];
    byId("further-files").replaceChildren(...main, ...this.files.map((file) => this.#item(file.name, file)));
    byId("further").hidden = mainName === null && this.files.length === 0;
  }

  /**
   * @param {string} name
   * @param {File | null} file
   */
  #item(name, file) {
    const remove = Object.assign(document.createElement("button"), { type: "button", className: "link" });
    remove.textContent = "Remove";
    remove.setAttribute("aria-label", `Remove ${name}`);
    remove.addEventListener("click", () => {
      byId("file").focus();
      this.files = this.files.filter((other) => other !== file);
      this.#removed(file === null);
    });
    const item = document.createElement("li");
    item.append(`${name} `, remove);
    return item;
  }
}
