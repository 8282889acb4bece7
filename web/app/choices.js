// What the user has chosen about a result: the options of scoring, and what is folded open.
/** @import { Flag, Options, View } from "./requests.js" */
import { on } from "./dom.js";

const NO_COLUMN = "none";
const TYPING_PAUSE_MILLISECONDS = 2000;

/** @param {HTMLInputElement} field */
function valueOf(field) {
  return field.type === "number" && field.value !== "" ? Number(field.value) : field.value;
}

/**
 * @param {string | number | boolean} item
 * @returns {item is string | number}
 */
function isListItem(item) {
  return typeof item !== "boolean" && item !== NO_COLUMN;
}

/**
 * @param {Element | null} controls
 * @param {string} text
 */
function complain(controls, text) {
  controls?.querySelector(".complaint")?.replaceChildren(text);
}

export class Choices {
  /** @type {Options} */
  options = {};
  /** @type {View} */
  view = { open: [] };
  #root;
  /** @type {Record<"withOption" | "withRole", Record<string, string[]>>} The core's account of what a change undoes. */
  #lapsing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #dateCheck;
  #isRangeNew = false;

  /**
   * @param {HTMLElement} root Holds the controls, which the core marks with data attributes.
   * @param {(scoresChange: boolean) => void} changed
   */
  constructor(root, changed) {
    this.#root = root;
    this.#lapsing = root.dataset.lapsing ? JSON.parse(root.dataset.lapsing) : { withOption: {}, withRole: {} };
    /** @type {(type: string, selector: string, apply: (element: any, event: Event) => unknown, scoresChange?: boolean) => void} */
    const bind = (type, selector, apply, scoresChange = true) =>
      on(root, type, selector, (element, event) => apply(element, event) !== false && changed(scoresChange));
    bind("click", "[data-set]", ({ dataset }) => this.#answer(JSON.parse(dataset.to)));
    bind("click", "[data-clear]", ({ dataset }) => this.#set(dataset.clear, ""));
    bind("click", "[data-reset]", () => this.reset());
    bind("change", "[type=date][data-option]", (field) => this.#chooseDate(field));
    on(root, "focusout", "[type=date][data-option]", () => this.#checkDates());
    on(root, "keyup", "[type=date][data-option]", () => {
      clearTimeout(this.#dateCheck);
      this.#dateCheck = setTimeout(() => this.#checkDates(), TYPING_PAUSE_MILLISECONDS);
    });
    bind("change", "[data-option]:not([type=date])", (field) =>
      this.#set(field.dataset.option, field.type === "checkbox" ? field.checked : valueOf(field)),
    );
    bind("change", "[data-list]", ({ dataset }) => this.#gather(dataset.list));
    bind("change", "[data-pair]", () => this.#pairNames());
    bind("change", "[data-column]", (picker) => this.#assignRole(picker));
    bind("submit", "[data-versus]", (form, event) => this.#chooseRivals(form, event), false);
    bind("input", "[data-view-field]", ({ dataset, value }) => Object.assign(this.view, { [dataset.viewField]: value }), false);
    bind("toggle", "details", (fold) => this.#noteFold(fold), false);
    bind("click", "[data-group]", ({ dataset }) => this.#chooseGroup(dataset.group), false);
    bind("click", "[data-toggle]", ({ dataset }) => this.#toggle(dataset.toggle), false);
  }

  reset() {
    this.options = {};
    this.view = { open: this.view.open, folded: this.view.folded };
  }

  /** @param {HTMLElement} filters */
  fillIn(filters) {
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (filters.querySelectorAll("[data-option]"))) {
      const value = this.options[field.dataset.option ?? ""] ?? "";
      if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field.value !== value && field.validity.valid) field.value = String(value);
    }
  }

  /** On a small screen, the forecasts of a calibration range open below what is in sight. */
  showChosenRange() {
    const list = this.#isRangeNew && this.#root.querySelector(".chosen");
    if (list) list.scrollIntoView({ block: "nearest" });
    if (list) this.#isRangeNew = false;
  }

  /**
   * As on the command line, a list in an answer is added to the list that was given before.
   * @param {Options} options
   */
  #answer(options) {
    for (const [option, value] of Object.entries(options)) {
      const earlier = this.options[option] ?? [];
      this.#set(option, Array.isArray(value) ? [...new Set([...[earlier].flat().filter(isListItem), ...value])] : value);
    }
  }

  /**
   * @param {string} option
   * @param {Options[string]} value
   */
  #set(option, value) {
    for (const lapsed of this.#lapsing.withOption[option] ?? []) delete this.options[lapsed];
    const isEmpty = value === "" || value === false || (Array.isArray(value) && value.length === 0);
    if (isEmpty) delete this.options[option];
    else this.options[option] = value;
  }

  /**
   * States a list in full, from every control that adds to it.
   * @param {string} option
   */
  #gather(option) {
    const fields = /** @type {HTMLInputElement[]} */ (this.#all(`[data-list="${option}"]`));
    const chosen = fields.filter((field) => (field.type === "checkbox" ? field.checked : field.value !== ""));
    const column = this.#all("[data-where-column]")[0]?.value;
    const values = chosen.map(({ type, value }) => (option === "where" && type === "text" ? `${column}=${value}` : value));
    const columns = this.#all("[data-column]").filter((picker) => picker.value === option);
    const list = [...new Set([...columns.map((picker) => picker.dataset.column ?? ""), ...values])];
    const isRole = this.#all(`[data-column] option[value="${option}"]`).length > 0;
    this.#set(option, option === "skip_line" ? list.map(Number) : isRole && !list.length ? [NO_COLUMN] : list);
    const flipped = [this.options.flip_market ?? []].flat().map(String);
    if (option === "market") this.#set("flip_market", flipped.filter((name) => list.includes(name)));
  }

  /**
   * Gives a column its new role, and states both roles concerned in full so that neither is guessed afresh.
   * Only the answers about those two roles are dropped.
   * @param {HTMLSelectElement} picker
   */
  #assignRole(picker) {
    for (const role of [picker.dataset.role, picker.value]) {
      const offered = [...picker.options].find((option) => option.value === role);
      if (!role || !offered) continue;
      if ("several" in offered.dataset) this.#gather(role);
      else this.#set(role, picker.value === role ? (picker.dataset.column ?? "") : NO_COLUMN);
      for (const lapsed of this.#lapsing.withRole[role] ?? []) delete this.options[lapsed];
    }
  }

  /** @returns {boolean} Whether both names have been chosen. */
  #pairNames() {
    const names = this.#all("[data-pair]").map((picker) => picker.value);
    if (names.every(Boolean)) this.#answer({ match: [names.join("=")] });
    return names.every(Boolean);
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...this.#root.querySelectorAll(selector)]);
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Event} event
   * @returns {boolean} Whether it names two forecasters.
   */
  #chooseRivals(form, event) {
    event.preventDefault();
    const pair = new FormData(form).getAll("versus").map(String);
    complain(form, pair[0] === pair[1] ? "Choose two different forecasters." : "");
    if (pair[0] !== pair[1]) this.view.versus = pair;
    return pair[0] !== pair[1];
  }

  /**
   * A date field reports each half-typed year as a date, and an impossible date as none.
   * @param {HTMLInputElement} field
   * @returns {boolean} Whether the options have changed.
   */
  #chooseDate(field) {
    const option = field.dataset.option ?? "";
    const value = field.validity.valid ? field.value : "";
    if (field.validity.valid) this.#checkDates();
    if (value === (this.options[option] ?? "")) return false;
    this.#set(option, value);
    return true;
  }

  #checkDates() {
    const fields = this.#all("[type=date][data-option]");
    const wrong = fields.filter((field) => !field.validity.valid);
    for (const field of fields) field.ariaInvalid = wrong.includes(field) ? "true" : null;
    const names = wrong.map((field) => `“${field.labels?.[0]?.textContent?.trim()}”`).join(" and ");
    const text = `${names} is not applied: that date is incomplete, or does not exist.`;
    if (fields[0]) complain(fields[0].closest(".filters"), names && text);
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

  /** @param {string} group */
  #chooseGroup(group) {
    this.view.calibration_group = this.view.calibration_group === group ? null : group;
    this.#isRangeNew = true;
  }

  /** @param {Flag} flag */
  #toggle(flag) {
    this.view[flag] = !this.view[flag];
  }
}
