// Files that are scored together with the text area, or without it, each with a button to remove it.
import { byId } from "./dom.js";

/**
 * The core knows a recipe by its content. Its name tells the page that it is no input in its own right.
 * @param {File} file
 */
export function isNamedAsRecipe({ name }) {
  return /\.recipe\b|recipe.*\.json$/i.test(name);
}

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
   * A file that is opened again, as after correcting it, takes the place of the earlier one. So does a recipe.
   * @param {File[]} added
   */
  add(added) {
    const isReplaced = (/** @type {File} */ file) =>
      added.some((other) => other.name === file.name || (isNamedAsRecipe(other) && isNamedAsRecipe(file)));
    this.files = [...this.files.filter((file) => !isReplaced(file)), ...added];
  }

  get holdsData() {
    return !this.files.every(isNamedAsRecipe);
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
