// The workspace's forms. What is typed in one is kept for its question until it is sent or cancelled.
/** @import { Reply } from "./requests.js" */
import { byId, on } from "./dom.js";
import { guardWork, showUnsavedWork } from "./leaving.js";

/**
 * Makes the edit if `isWanted` agrees on seeing the reply.
 * @typedef {(edit: string, fields: object, isWanted: (reply: Reply<"edit">) => boolean) => Promise<void>} Apply
 */

export class EditForms {
  #root = byId("workspace");
  #apply;
  /** @type {Map<string, Record<string, FormDataEntryValue>>} */
  #drafts = new Map();
  /** The cautions on show, which a second press overrules. */
  #cautions = "";
  /** @type {HTMLDialogElement | null} */
  #putAside = null;

  /** @param {Apply} apply */
  constructor(apply) {
    this.#apply = apply;
    on(this.#root, "click", "[data-edit]", ({ dataset }) => this.#open(dataset));
    on(this.#root, "click", "[data-close]", ({ form }) => this.#finish(form));
    on(this.#root, "cancel", "dialog", (dialog) => this.#finish(dialog.querySelector("form")));
    on(this.#root, "input", "[data-edit-form]", (form) => {
      this.#drafts.set(draftName(form), fieldsOf(form));
      if (this.#cautions) this.#remark(form, "", "");
    });
    on(this.#root, "submit", "[data-edit-form]", (form, event) => {
      event.preventDefault();
      this.#submit(form);
    });
    guardWork("a half-filled form", () => this.#drafts.size > 0);
  }

  /** @param {boolean} isInSight A dialog left open in a hidden view would block the page. */
  setInSight(isInSight) {
    if (isInSight) this.#putAside?.showModal();
    this.#putAside = isInSight ? null : (this.#root.querySelector("dialog[open]") ?? this.#putAside);
    this.#putAside?.close();
  }

  /** @param {DOMStringMap} asked The form's name, and the question it is for. */
  #open({ edit, id = "", title = "", rule = "" }) {
    const dialog = byId(`edit-${edit}`, HTMLDialogElement);
    const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
    form.reset();
    form.querySelector("[data-question-title]")?.replaceChildren(title);
    form.querySelector("[data-question-rule]")?.replaceChildren(rule && `Resolves: ${rule}`);
    form.querySelector("[type=hidden]")?.setAttribute("value", id);
    for (const [name, value] of Object.entries(this.#drafts.get(draftName(form)) ?? {})) {
      Object.assign(form.elements.namedItem(name) ?? {}, { value });
    }
    this.#remark(form, "", "");
    dialog.showModal();
  }

  /** @param {HTMLFormElement} form */
  async #submit(form) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await this.#apply(form.dataset.editForm ?? "", fieldsOf(form), (reply) => {
      const cautions = reply.error ? "" : reply.cautions.join(" ");
      const isWanted = !reply.error && cautions === this.#cautions && Boolean(form.closest("dialog")?.open);
      this.#remark(form, reply.error?.message ?? "", cautions);
      const who = form.elements.namedItem("who");
      if (isWanted && who instanceof HTMLInputElement) who.defaultValue = who.value; // Most likely the same next time.
      if (isWanted) this.#finish(form);
      return isWanted;
    });
    form.ariaBusy = null;
  }

  /** @param {HTMLFormElement} form */
  #finish(form) {
    this.#drafts.delete(draftName(form));
    form.closest("dialog")?.close();
    showUnsavedWork();
  }

  /**
   * @param {HTMLFormElement} form
   * @param {string} error
   * @param {string} cautions
   */
  #remark(form, error, cautions) {
    this.#cautions = cautions;
    for (const [selector, textContent] of Object.entries({ ".refusal": error, ".notices": cautions })) {
      Object.assign(form.querySelector(selector) ?? {}, { textContent, hidden: !textContent });
    }
    form.querySelector(".anyway")?.toggleAttribute("hidden", !cautions);
  }
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

/** @param {HTMLFormElement} form */
function draftName(form) {
  return `${form.dataset.editForm} ${fieldsOf(form).id ?? ""}`;
}
