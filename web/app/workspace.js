// The PREDICTIONS.md workspace: the file is checked as it is typed, and forms edit its text.
/** @import { Engine } from "../engine/engine.js" */
/** @import { SettingsForm } from "./settings.js" */
/** @import { Replies, Reply } from "./requests.js" */
import { ask } from "./asking.js";
import { Choices } from "./choices.js";
import { acceptFiles, announce, byId, on, refusal, show } from "./dom.js";
import { keepingUp } from "./latest.js";
import { PredictionsText } from "./predictions-text.js";
import { saveReport } from "./report-files.js";

const REGIONS = { problems: "file-problems", questions: "questions", result: "file-result", filters: "file-filters" };

export class Workspace {
  #engine;
  #settings;
  #file = new PredictionsText((isNewFile) => {
    if (isNewFile) this.#choices.reset();
    this.refresh();
  });
  #choices = new Choices(byId("workspace"), (scoresChange) => this.refresh(scoresChange));
  #run = keepingUp(async (isNewest) => {
    const isEmpty = this.#file.text.trim() === "";
    const invitation = { questions: '<p class="aside">No questions yet. Adding one starts a new file.</p>' };
    const reply = isEmpty ? null : await ask(this.#engine, "workspace", this.#context, this.#file.text);
    if (isNewest()) this.#show(reply?.error ? { problems: refusal(reply.error.message) } : (reply ?? invitation));
  });

  /**
   * @param {Engine} engine
   * @param {SettingsForm} settings
   */
  constructor(engine, settings) {
    this.#engine = engine;
    this.#settings = settings;
    const root = byId("workspace");
    const picker = byId("predictions-file", HTMLInputElement);
    // One byte over the limit is enough for the core to refuse it.
    const mostBytes = Number(picker.dataset.limit) + 1;
    acceptFiles(picker, root, (file) =>
      this.#load(ask(engine, "open_predictions", {}, file.slice(0, mostBytes)), file.name),
    );
    byId("start-file").addEventListener("click", () =>
      this.#load(ask(engine, "edit", { edit: "start", today: today(), fields: {} }, "")),
    );
    on(root, "click", "[data-line]", ({ dataset }) => this.#file.goToLine(Number(dataset.line)));
    on(root, "click", "[data-export]", (button) =>
      saveReport(button, (format) => ask(engine, "export_workspace", { ...this.#context, format }, this.#file.text)),
    );
    on(root, "click", "[data-edit]", ({ dataset }) => openForm(dataset));
    on(root, "click", "[data-close]", (button) => button.closest("dialog").close());
    on(root, "submit", "[data-edit-form]", (form, event) => {
      event.preventDefault();
      this.#submit(form);
    });
  }

  refresh(scoresChange = true) {
    if (scoresChange) for (const id of Object.values(REGIONS)) byId(id).dataset.state = "stale";
    this.#run();
  }

  get #context() {
    const { options, view } = this.#choices;
    return { options, view, settings: this.#settings.chosen, today: today() };
  }

  /**
   * @param {Promise<Reply<"open_predictions">>} asked
   * @param {string} [name]
   */
  async #load(asked, name) {
    const reply = await asked;
    if (reply.error) return show(byId(REGIONS.problems), refusal(reply.error.message));
    this.#file.load(reply.text, name);
  }

  /** @param {HTMLFormElement} form */
  async #submit(form) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const fields = Object.fromEntries(new FormData(form));
    const { text } = this.#file;
    const reply = await ask(this.#engine, "edit", { edit: form.dataset.editForm ?? "", today: today(), fields }, text);
    form.ariaBusy = null;
    if (text !== this.#file.text) return; // The form was closed and the file changed while Python was busy.
    const complaint = /** @type {HTMLElement} */ (form.querySelector(".refusal"));
    complaint.textContent = reply.error?.message ?? "";
    complaint.hidden = !reply.error;
    if (reply.error || !form.closest("dialog")?.open) return;
    const who = form.elements.namedItem("who");
    if (who instanceof HTMLInputElement) who.defaultValue = who.value; // Most likely the same person next time.
    form.reset();
    form.closest("dialog")?.close();
    this.#file.edit(reply.text);
    announce(`The file was changed on line ${reply.line}.`);
  }

  /** @param {Partial<Replies["workspace"]>} parts */
  #show(parts) {
    for (const [part, id] of Object.entries(REGIONS)) {
      show(byId(id), parts[/** @type {keyof typeof REGIONS} */ (part)] ?? "");
      byId(id).dataset.state = "current";
    }
    byId("file-scores").hidden = !parts.result;
    this.#choices.fillIn(byId(REGIONS.filters));
  }
}

/** @param {DOMStringMap} asked The form's name, and the question it is for. */
function openForm({ edit, id = "", title = "" }) {
  const dialog = byId(`edit-${edit}`, HTMLDialogElement);
  // What was typed and cancelled for one question must not be offered for another.
  if (id && dialog.querySelector("[type=hidden]")?.getAttribute("value") !== id) dialog.querySelector("form")?.reset();
  dialog.querySelector("[data-question-title]")?.replaceChildren(title);
  dialog.querySelector("[type=hidden]")?.setAttribute("value", id);
  dialog.querySelector(".refusal")?.toggleAttribute("hidden", true);
  dialog.showModal();
}

/** The local calendar date, which the worker's Python cannot know. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
