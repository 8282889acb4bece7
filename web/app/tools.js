// The four small tools: each form's fields go to its operation as they are typed.
/** @import { Engine } from "../engine/engine.js" */
/** @import { SettingsForm } from "./settings.js" */
import { ask } from "./asking.js";
import { byId, refusal, show } from "./dom.js";
import { keepingUp } from "./latest.js";
import { guardWork } from "./leaving.js";

export class Tools {
  #refreshers;

  /**
   * @param {Engine} engine
   * @param {SettingsForm} settings
   */
  constructor(engine, settings) {
    this.#refreshers = [...byId("tools").querySelectorAll("form")].map((form) => {
      const answer = /** @type {HTMLElement} */ (form.querySelector(".answer"));
      const run = keepingUp(async (isNewest) => {
        const request = { name: form.dataset.tool ?? "", fields: fieldsOf(form), display: settings.displayFormat };
        const reply = await ask(engine, "tool", request);
        if (!isNewest()) return;
        show(answer, reply.error ? refusal(reply.error.message) : reply.result);
        answer.dataset.state = "current";
      });
      const refresh = () => {
        answer.dataset.state = "stale";
        run();
      };
      form.addEventListener("input", refresh);
      form.addEventListener("submit", (event) => event.preventDefault());
      return refresh;
    });
    guardWork("numbers in the tools", () => [...byId("tools").querySelectorAll("input")].some(({ value, defaultValue }) => value && value !== defaultValue));
    byId("add-evidence").addEventListener("click", () => {
      byId("evidence-rows").append(byId("evidence-row", HTMLTemplateElement).content.cloneNode(true));
      byId("evidence-rows").lastElementChild?.querySelector("input")?.focus();
    });
  }

  refresh() {
    for (const refresh of this.#refreshers) refresh();
  }
}

/**
 * Each field's text by name; the fields of a data-row make one item of a list.
 * @param {HTMLElement} scope
 * @returns {Record<string, any>}
 */
function fieldsOf(scope) {
  /** @type {Record<string, any>} */
  const fields = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (scope.querySelectorAll("[name]"))) {
    if (field.closest("[data-row], form") === scope) fields[field.name] = field.value;
  }
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll("[data-row]"))) {
    (fields[row.dataset.row ?? ""] ??= []).push(fieldsOf(row));
  }
  return fields;
}
