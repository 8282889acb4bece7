// What the user has chosen about a result: the options of scoring, and what is folded open.
/** @import { Flag, Options, View } from "./requests.js" */
import { on } from "./dom.js";

const NO_COLUMN = "none";

export class Choices {
  /** @type {Options} */
  options = {};
  /** @type {View} */
  view = { open: [] };
  #root;

  /**
   * @param {HTMLElement} root Holds the controls, which the core marks with data attributes.
   * @param {(scoresChange: boolean) => void} changed
   */
  constructor(root, changed) {
    this.#root = root;
    /** @type {(type: string, selector: string, apply: (element: any) => unknown, scoresChange?: boolean) => void} */
    const bind = (type, selector, apply, scoresChange = true) =>
      on(root, type, selector, (element) => apply(element) !== false && changed(scoresChange));
    bind("click", "[data-set]", ({ dataset }) => this.#set(dataset.set, JSON.parse(dataset.to)));
    bind("click", "[data-reset]", () => this.reset());
    bind("change", "[data-option]", (field) =>
      this.#set(field.dataset.option, field.type === "checkbox" ? field.checked : field.value),
    );
    bind("change", "[data-column]", (picker) => this.#assignRole(picker));
    bind("change", "[data-versus]", (picker) => this.#chooseRivals(picker));
    bind("toggle", "details", (fold) => this.#noteFold(fold), false);
    bind("click", "[data-group]", ({ dataset }) => this.#chooseGroup(Number(dataset.group)), false);
    bind("click", "[data-toggle]", ({ dataset }) => this.#toggle(dataset.toggle), false);
  }

  reset() {
    this.options = {};
    this.view = { open: this.view.open };
  }

  /** @param {HTMLElement} filters */
  fillIn(filters) {
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (filters.querySelectorAll("[data-option]"))) {
      const value = this.options[field.dataset.option ?? ""] ?? "";
      if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field.value !== value) field.value = String(value);
    }
  }

  /**
   * @param {string} option
   * @param {string | boolean} value
   */
  #set(option, value) {
    if (option === "sheet" || option === "separator") this.reset(); // The columns are others now.
    const earlier = option === "flip_market" ? /** @type {string[]} */ (this.options[option] ?? []) : [];
    if (!value) delete this.options[option];
    else this.options[option] = option === "flip_market" ? [...earlier, String(value)] : value;
    delete this.options.versus; // One of the two may no longer be among those scored.
  }

  /**
   * Gives a column its new role, and states both roles concerned in full so that neither is guessed afresh.
   * @param {HTMLSelectElement} picker
   */
  #assignRole(picker) {
    const pickers = /** @type {HTMLSelectElement[]} */ ([...this.#root.querySelectorAll("[data-column]")]);
    for (const role of [picker.dataset.role, picker.value]) {
      const offered = [...picker.options].find((option) => option.value === role);
      if (!role || !offered) continue;
      const isList = "several" in offered.dataset;
      const holders = pickers.filter((other) => other.value === role && (isList || other === picker));
      const names = holders.map((holder) => holder.dataset.column ?? "");
      this.options[role] = isList ? (names.length ? names : [NO_COLUMN]) : (names[0] ?? NO_COLUMN);
    }
    for (const dependent of ["only", "versus", "tag", "yes", "flip_market"]) delete this.options[dependent];
  }

  /** @param {HTMLSelectElement} picker */
  #chooseRivals(picker) {
    const pair = /** @type {HTMLSelectElement[]} */ ([...this.#root.querySelectorAll("[data-versus]")]);
    const other = pair.find((one) => one !== picker);
    // Choosing the name on the other side swaps the two.
    if (other?.value === picker.value) other.value = [...picker.options].find((one) => one.defaultSelected)?.value ?? "";
    this.options.versus = pair.map((one) => one.value);
  }

  /**
   * @param {HTMLDetailsElement} fold
   * @returns {boolean} Whether its content has yet to be worked out.
   */
  #noteFold({ dataset: { fold: name }, open }) {
    if (!name || this.view.open.includes(name) === open) return false;
    this.view.open = open ? [...this.view.open, name] : this.view.open.filter((other) => other !== name);
    return true;
  }

  /** @param {number} group */
  #chooseGroup(group) {
    this.view.calibration_group = this.view.calibration_group === group ? null : group;
  }

  /** @param {Flag} flag */
  #toggle(flag) {
    this.view[flag] = !this.view[flag];
  }
}
