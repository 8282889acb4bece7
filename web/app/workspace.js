// The PREDICTIONS.md workspace: the file is checked as it is typed, and forms edit its text.
/** @import { Engine } from "../engine/engine.js" */
/** @import { SettingsForm } from "./settings.js" */
/** @import { Replies, Reply } from "./requests.js" */
import { ask } from "./asking.js";
import { Choices } from "./choices.js";
import { acceptFiles, announce, byId, on, refusal, show } from "./dom.js";
import { EditForms } from "./edit-forms.js";
import { keepingUp } from "./latest.js";
import { PredictionsText } from "./predictions-text.js";
import { saveReport } from "./report-files.js";

const REGIONS = { problems: "file-problems", questions: "questions", result: "file-result", filters: "file-filters" };

export class Workspace {
  #engine;
  #settings;
  #file = new PredictionsText(
    (isNewFile) => {
      if (isNewFile) this.#choices.reset();
      this.refresh();
    },
    (text, encoding) => ask(this.#engine, "save_predictions", { encoding }, text),
  );
  forms = new EditForms((edit, fields, isWanted) => this.#edit(edit, fields, isWanted));
  #isEditNew = false;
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
    on(root, "click", "[data-reopen]", ({ dataset }) =>
      this.#edit("reopen", { id: dataset.reopen }, (reply) => {
        if (reply.error) show(byId(REGIONS.problems), refusal(reply.error.message));
        return true;
      }),
    );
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
   * @param {Promise<Reply<"open_predictions" | "edit">>} asked
   * @param {string} [name]
   */
  async #load(asked, name) {
    const reply = await asked;
    if (reply.error) return show(byId(REGIONS.problems), refusal(reply.error.message));
    this.#file.load(reply, name);
  }

  /**
   * @param {string} edit
   * @param {object} fields
   * @param {(reply: Reply<"edit">) => boolean} isWanted
   */
  async #edit(edit, fields, isWanted) {
    const { text } = this.#file;
    const reply = await ask(this.#engine, "edit", { edit, today: today(), fields }, text);
    // The file may have been changed while Python was busy.
    if (text !== this.#file.text || !isWanted(reply) || reply.error) return;
    this.#choices.view.edited = reply.id;
    this.#isEditNew = true;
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
    this.#choices.showWhatWasChosen();
    if (this.#isEditNew) byId(REGIONS.questions).querySelector(".edited")?.scrollIntoView({ block: "nearest" });
    this.#isEditNew = false;
  }
}

/** The local calendar date, which the worker's Python cannot know. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
