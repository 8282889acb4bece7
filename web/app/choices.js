// What the user has chosen about a result: the options of scoring, and what is folded open.
/** @import { Flag, View } from "./requests.js" */
import { announce, on } from "./dom.js";
import { ChosenOptions } from "./options.js";
import { assignRole, setMarketForecaster } from "./roles.js";

const TYPING_PAUSE_MILLISECONDS = 2000;

/** @param {HTMLInputElement} field */
function valueOf(field) {
  return field.type === "number" && field.value !== "" ? Number(field.value) : field.value;
}

/**
 * The files that a control is for: none where there is one table, or where it stands outside the tables.
 * @param {HTMLElement} control
 * @param {"files" | "file"} extent A row belongs to one file, and a column to all that are changed together.
 * @returns {string[]}
 */
function filesOf(control, extent = "files") {
  const { file, files } = /** @type {HTMLElement | null} */ (control.closest("[data-files]"))?.dataset ?? {};
  return file === undefined || files === undefined ? [] : extent === "file" ? [file] : JSON.parse(files);
}

/**
 * @param {Element | null} controls
 * @param {string} text
 */
function complain(controls, text) {
  controls?.querySelector(".complaint")?.replaceChildren(text);
}

export class Choices {
  /** @type {View} */
  view = { open: [] };
  #root;
  #chosen;
  #isPointingNew = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #dateCheck;
  #isRangeNew = false;
  #isHeadlineWanted = false;

  /**
   * @param {HTMLElement} root Holds the controls, which the core marks with data attributes.
   * @param {(scoresChange: boolean) => void} changed
   */
  constructor(root, changed) {
    this.#root = root;
    const chosen = (this.#chosen = new ChosenOptions(root.dataset.rules ? JSON.parse(root.dataset.rules) : undefined));
    /** @type {(type: string, selector: string, apply: (element: any, event: Event) => unknown, scoresChange?: boolean) => void} */
    const bind = (type, selector, apply, scoresChange = true) =>
      on(root, type, selector, (element, event) => apply(element, event) !== false && changed(scoresChange));
    const wantHeadline = () => (this.#isHeadlineWanted = true);
    on(root, "click", ".result :is([data-set], [data-clear=only])", wantHeadline);
    on(root, "change", ".filters select[data-option]", wantHeadline);
    bind("click", "[data-set]", ({ dataset }) => chosen.answer(JSON.parse(dataset.to)));
    bind("click", "[data-clear]", ({ dataset }) => chosen.set(dataset.clear, ""));
    bind("click", "[data-undo]", (button) =>
      chosen.remove(button.dataset.undo, JSON.parse(button.dataset.values), filesOf(button, "file")),
    );
    bind("click", "[data-leave-out]", (button) => {
      chosen.add("skip_line", [Number(button.dataset.leaveOut)], filesOf(button, "file"));
      this.view.pointed = "";
    });
    bind("click", "[data-header]", (button) => {
      chosen.set("header_row", Number(button.dataset.header), filesOf(button));
      this.view.pointed = "";
    });
    bind("click", "[data-point]", ({ dataset }) => this.#point(dataset.point), false);
    bind("change", "[data-show-file]", ({ value }) => Object.assign(this.view, { file: value, pointed: "" }), false);
    bind("click", "[data-reset]", () => this.reset());
    bind("change", "[type=date][data-option]", (field) => this.#chooseDate(field));
    on(root, "focusout", "[type=date][data-option]", () => this.#checkDates());
    on(root, "keyup", "[type=date][data-option]", () => {
      clearTimeout(this.#dateCheck);
      this.#dateCheck = setTimeout(() => this.#checkDates(), TYPING_PAUSE_MILLISECONDS);
    });
    bind("change", "[data-option]:not([type=date])", (field) =>
      chosen.set(field.dataset.option, field.type === "checkbox" ? field.checked : valueOf(field), filesOf(field)),
    );
    bind("change", "[data-list]", (field) => this.#changeList(field));
    bind("change", "[data-pair]", () => this.#pairNames());
    bind("change", "[data-column]", (picker) => assignRole(picker, chosen, filesOf(picker)));
    bind("submit", "[data-versus]", (form, event) => this.#chooseRivals(form, event), false);
    bind("input", "[data-view-field]", ({ dataset, value }) => Object.assign(this.view, { [dataset.viewField]: value }), false);
    bind("submit", "[data-give]", (form, event) => {
      event.preventDefault();
      chosen.set(form.dataset.give, String(new FormData(form).get(form.dataset.give)));
    });
    bind("click", "[data-sort]", ({ dataset }) => this.#sort(dataset.sort, dataset.descending === "true"), false);
    bind("toggle", "details", (fold) => this.#noteFold(fold), false);
    bind("click", "[data-group]", ({ dataset }) => this.#chooseGroup(dataset.group), false);
    on(root, "keydown", ".pointed", (_, event) => {
      if (/** @type {KeyboardEvent} */ (event).key !== "Escape") return;
      const opener = /** @type {HTMLElement | null} */ (root.querySelector('[data-point][aria-expanded="true"]'));
      opener?.focus();
      opener?.click();
    });
    bind("click", "[data-toggle]", ({ dataset }) => this.#toggle(dataset.toggle), false);
  }

  get options() {
    return this.#chosen.all;
  }

  set options(options) {
    this.#chosen.all = options;
  }

  /**
   * Keeps what was said of a line with that line, when the text is edited.
   * @param {(line: number) => number | null} moved
   * @param {string} file The text's name among several.
   */
  followLines(moved, file) {
    this.#chosen.moveLines(moved, file);
    Object.assign(this.view, { pointed: "", line: 0 });
  }

  /** What the user has just pointed at opens below it, perhaps out of sight. The keyboard goes there. */
  showPointed() {
    const panel = this.#isPointingNew && this.#root.querySelector(".pointed");
    if (!panel) return;
    this.#isPointingNew = false;
    /** @type {HTMLElement | null} */ (panel.querySelector("select, input, button"))?.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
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

  /** On a small screen, what a choice brings is out of sight: a new headline, or the forecasts of a calibration range. */
  showWhatWasChosen() {
    if (this.#isHeadlineWanted) this.#root.querySelector(".result :is(.doubt, .verdict)")?.scrollIntoView({ block: "nearest" });
    this.#isHeadlineWanted = false;
    const list = this.#isRangeNew && this.#root.querySelector(".chosen");
    if (list) list.scrollIntoView({ block: "nearest" });
    if (list) this.#isRangeNew = false;
  }

  /** @param {string} what */
  #point(what) {
    this.view.pointed = this.view.pointed === what ? "" : what;
    this.#isPointingNew = this.view.pointed !== "";
  }

  /**
   * A checkbox puts its value into a list or takes it out. Any other field's value replaces the one that it had.
   * @param {HTMLInputElement} field
   */
  #changeList(field) {
    const { list: option = "", was, start = "" } = field.dataset;
    const isOn = field.type === "checkbox" ? field.checked : field.value !== "";
    if (option === "market") return setMarketForecaster(field, isOn, this.#chosen, filesOf(field));
    this.#chosen.remove(option, [was || start + field.value], filesOf(field));
    if (isOn) this.#chosen.add(option, [start + field.value], filesOf(field));
  }

  /** @returns {boolean} Whether both names have been chosen. */
  #pairNames() {
    const names = this.#all("[data-pair]").map((picker) => picker.value);
    if (names.every(Boolean)) this.#chosen.answer({ match: [names.join("=")] });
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
    this.#chosen.set(option, value);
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

  /**
   * @param {string} column
   * @param {boolean} isDescending
   */
  #sort(column, isDescending) {
    Object.assign(this.view, { sort: column, descending: isDescending });
    announce(`Sorted in ${isDescending ? "descending" : "ascending"} order.`);
  }

  /** @param {Flag} flag */
  #toggle(flag) {
    this.view[flag] = !this.view[flag];
  }
}
