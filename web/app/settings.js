// The settings form and the skill that it writes. Nothing is stored: the user saves a file.
/** @import { Engine } from "../engine/engine.js" */
/** @import { ChosenSettings, Reply } from "./requests.js" */
import { ask } from "./asking.js";
import { acceptFiles, byId, hide, on } from "./dom.js";
import { keepingUp } from "./latest.js";
import { guardWork, showUnsavedWork } from "./leaving.js";
import { copyText, saveFile } from "./saving.js";

const MOST_FILE_BYTES = 100_000;
const DEFAULTS = JSON.stringify({ preset: "core", changes: {} });

export class SettingsForm {
  #engine;
  #form = byId("settings-form", HTMLFormElement);
  /** @type {ChosenSettings} */
  chosen = JSON.parse(DEFAULTS);
  /** The settings as they were last saved or opened. A skill file cannot be opened again, so it saves nothing. */
  #saved = DEFAULTS;
  /** @type {Set<string>} Fields edited since the last reply. */
  #edited = new Set();
  refresh = keepingUp(async (isNewest) => {
    const reply = await this.#build();
    if (isNewest()) this.#show(reply);
  });

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    on(this.#form, "input", "[name]", (field) => this.#change(field));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    acceptFiles(byId("settings-file", HTMLInputElement), byId("settings"), (file) => this.#open(file));
    byId("save-skill").addEventListener("click", () => this.#save("SKILL.md", "markdown", "text/markdown"));
    byId("save-settings").addEventListener("click", () =>
      this.#save("predictions.settings.json", "file", "application/json"),
    );
    byId("drop-changes").addEventListener("click", () => {
      const areChangesSaved = JSON.stringify(JSON.parse(this.#saved).changes) === JSON.stringify(this.chosen.changes);
      if (!areChangesSaved && !this.#mayLoseChanges()) return;
      this.chosen.changes = {};
      hide(byId("changes"), /** @type {HTMLElement} */ (this.#form.querySelector("[name=preset]:checked")));
      this.refresh();
    });
    guardWork("settings", () => this.#isUnsaved);
    byId("copy-install").addEventListener("click", () =>
      copyText(byId("copy-install"), byId("install-line").textContent ?? ""),
    );
  }

  get displayFormat() {
    return String(this.chosen.changes.display_format ?? "percent");
  }

  get #isUnsaved() {
    return ![this.#saved, DEFAULTS].includes(JSON.stringify(this.chosen));
  }

  #mayLoseChanges() {
    return !this.#isUnsaved || confirm("Your settings are not saved. Replace them?");
  }

  /** @param {HTMLInputElement} field */
  #change(field) {
    this.#edited.add(field.name);
    if (field.name === "preset") this.chosen.preset = field.value;
    else if (field.value === "") delete this.chosen.changes[field.name];
    else this.chosen.changes[field.name] = field.type === "checkbox" ? field.checked : field.value;
    this.refresh();
  }

  #build() {
    return ask(this.#engine, "settings", this.chosen);
  }

  /** @param {File} file */
  async #open(file) {
    const reply = await ask(this.#engine, "settings", {}, file.slice(0, MOST_FILE_BYTES));
    if (!reply.error) {
      if (!this.#mayLoseChanges()) return;
      this.chosen = { preset: reply.preset, changes: reply.changes };
      this.#saved = JSON.stringify(this.chosen);
    }
    this.#show(reply);
  }

  /**
   * @param {string} name
   * @param {"markdown" | "file"} part
   * @param {string} type
   */
  async #save(name, part, type) {
    const reply = await this.#build();
    if (reply.error) return this.#show(reply);
    saveFile(name, reply[part], type);
    if (part === "file") this.#saved = JSON.stringify(this.chosen);
    showUnsavedWork();
  }

  /** @param {Reply<"settings">} reply */
  #show(reply) {
    const remarks = reply.error ? [reply.error] : reply.notices;
    byId("settings-remarks").textContent = remarks.map((remark) => remark.message).join(" ");
    byId("settings-remarks").hidden = remarks.length === 0;
    const edited = [...this.#edited];
    this.#edited.clear();
    if (reply.error) return edited.forEach((name) => this.#noteBeside(name, reply.error.message));
    for (const name of edited.includes("preset") ? [] : edited) {
      // A value that was put back is no change, and must not overrule the next preset.
      const isPutBack = !(name in reply.changes) && String(this.chosen.changes[name]) === String(reply.settings[name]);
      if (isPutBack) delete this.chosen.changes[name];
    }
    showUnsavedWork();
    byId("changes").hidden = Object.keys(reply.changes).length === 0;
    byId("skill-text").textContent = reply.markdown;
    byId("install-line").textContent = reply.install;
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (this.#form.querySelectorAll("[name]"))) {
      const value = reply.settings[field.name];
      if (field.type === "radio") field.checked = field.value === reply.preset;
      else if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field !== document.activeElement) field.value = String(value);
      field.closest(".setting")?.classList.toggle("changed", field.name in reply.changes);
      const isOverruled = field.type === "number" && Number(this.chosen.changes[field.name] ?? value) !== value;
      this.#noteBeside(field.name, isOverruled ? `Out of range, so ${value} is in force.` : "");
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #noteBeside(name, text) {
    this.#form.querySelector(`.setting:has([name="${name}"]) .complaint`)?.replaceChildren(text);
  }
}
