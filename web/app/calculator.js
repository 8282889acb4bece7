// The calculator: sends the input and the choices to the core, and shows the markup that comes back.
/** @import { Engine } from "../engine/engine.js" */
/** @import { Change } from "./forecast-input.js" */
/** @import { Replies, Requests } from "./requests.js" */
import { EngineStopped } from "../engine/engine.js";
import { ask, failureInWords } from "./asking.js";
import { Choices } from "./choices.js";
import { announce, byId, hide, on, refusal, show } from "./dom.js";
import { ForecastInput, MOST_TEXT_BYTES, sizeInWords } from "./forecast-input.js";
import { keepingUp } from "./latest.js";
import { lineMover } from "./line-moves.js";
import { copyTable, saveRecipe, saveReport } from "./report-files.js";
import { Resolving } from "./resolving.js";

const CANCELLED = "Cancelled. Your input is kept.";
const SLOW_MILLISECONDS = 400;
// Scoring this much can take longer than starting a new worker.
const WORTH_INTERRUPTING_BYTES = 30_000_000;

export class Calculator {
  #engine;
  #result = byId("result");
  #input = new ForecastInput((change) => this.#inputChanged(change));
  #choices = new Choices(byId("calculator"), (scoresChange) => this.#refresh(scoresChange));
  #resolving = new Resolving(this.#input, (text, line, outcome) => {
    this.#choices.view.is_resolving = true;
    return ask(this.#engine, "resolve", { options: this.#choices.options, line, outcome }, text);
  });
  #run = keepingUp((isNewest) => this.#score(isNewest));
  #workerHasInput = false;
  #bytesBeingScored = 0;
  #stopped = false;
  #awaitedLine = 0;
  /** @type {object | null} The core's account of the files and the lines that the choices refer to. */
  #basis = null;
  /** Whether the files have changed since, so that the core has to carry the choices over. */
  #mustCarry = false;
  #textBefore = this.#input.text;
  /** Counts what the user has done to the input, so that work begun before the latest step can be dropped. */
  #inputSteps = 0;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const root = byId("calculator");
    on(root, "click", "[data-line]", ({ dataset }, { target }) => {
      const control = target instanceof Element && target.closest("tr[data-line] button");
      if (!control) this.#goToLine(Number(dataset.line), dataset.file);
    });
    on(root, "click", "[data-go-to]", (button) =>
      this.#goToLine(Number(button.dataset.goTo), button.closest("[data-table]").dataset.file),
    );
    on(root, "click", "[data-add-file]", () => byId("further-file").click());
    on(root, "click", "[data-copy-table]", (button) =>
      copyTable(button, this.#ask("post", { options: this.#choices.options, view: this.#choices.view })),
    );
    on(root, "click", "[data-save-recipe]", (button) =>
      saveRecipe(button, this.#ask("recipe", { options: this.#choices.options })),
    );
    byId("glance").addEventListener("click", () => {
      this.#result.focus({ preventScroll: true });
      this.#result.scrollIntoView({ block: "start" });
    });
    on(root, "click", "[data-example]", ({ dataset }) => this.#loadExample(dataset.example));
    on(root, "click", "[data-export]", (button) =>
      saveReport(button, (format) => this.#ask("export", { options: this.#choices.options, view: this.#choices.view, format })),
    );
    byId("cancel").addEventListener("click", () => {
      this.#inputSteps++;
      this.#stop(CANCELLED);
      engine.restart();
      byId("resume").focus();
    });
    byId("resume").addEventListener("click", () => this.#refresh(true));
    engine.onReady(() => {
      if (this.#bytesBeingScored === 0) this.#workerHasInput = false;
    });
    this.#input.listenForFiles();
    if (!this.#input.isEmpty) this.#refresh(true); // Typed before this script ran.
  }

  /**
   * A file that is not in the text area has only its rows to show, and the core may have to fetch this one.
   * @param {number} line
   * @param {string} [file]
   */
  #goToLine(line, file) {
    if (this.#input.goToLine(line, file) || file) return;
    if (this.#focusRow(line)) return;
    this.#choices.view.line = this.#awaitedLine = line;
    this.#refresh(false);
  }

  /**
   * @param {number} line
   * @returns {boolean} Whether that row is among those shown.
   */
  #focusRow(line) {
    const button = /** @type {HTMLElement | null} */ (byId("rows").querySelector(`[data-line="${line}"] button`));
    button?.focus();
    return button !== null;
  }

  /** @param {string} name */
  async #loadExample(name) {
    const step = ++this.#inputSteps;
    const asked = ask(this.#engine, "example", { name });
    if (this.#bytesBeingScored > WORTH_INTERRUPTING_BYTES) this.#engine.restart();
    const reply = await asked;
    if (reply.error || step !== this.#inputSteps) return;
    const files = Object.entries(reply.files).map(([name, text]) => new File([text], name));
    this.#input.loadExample(reply.text, files);
  }

  /** @param {Change} change */
  #inputChanged(change) {
    this.#inputSteps++;
    if (change === "new") this.#choices.reset();
    if (change === "edit") this.#choices.followLines(lineMover(this.#textBefore, this.#input.text), this.#input.mainName);
    else this.#mustCarry = change === "files";
    this.#textBefore = this.#input.text;
    this.#workerHasInput = false;
    this.#refresh(true);
    if (this.#bytesBeingScored > WORTH_INTERRUPTING_BYTES) this.#engine.restart();
  }

  /** @param {boolean} scoresChange False when only more of the same result is asked for. */
  #refresh(scoresChange) {
    const wasStopped = this.#stopped;
    this.#stopped = false;
    if (wasStopped) this.#showWorking();
    if (scoresChange) this.#result.dataset.state = "stale";
    this.#run();
  }

  /** @param {() => boolean} isNewest */
  async #score(isNewest) {
    if (this.#input.size > this.#input.limit) {
      const sizes = `This is over the page’s limit of ${sizeInWords(this.#input.limit)}.`;
      return this.#refuse(`${sizes} Split it, or use the command line, which takes ten times as much.`);
    }
    const { options, view } = this.#choices;
    const about = { name: this.#input.mainName, carry_from: this.#mustCarry ? this.#basis : null };
    const request = { options, view, ...about, ...(this.#input.awaitsText && { text_up_to: MOST_TEXT_BYTES }) };
    const slow = setTimeout(() => this.#showWorking(), SLOW_MILLISECONDS);
    try {
      const reply = await this.#ask("score", request);
      if (isNewest() && !this.#stopped) this.#show(reply);
    } catch (error) {
      if (isNewest() && !this.#stopped) this.#explain(error);
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * One call at a time, or an export could overtake a file that is still being read and report on the input before.
   * @template {"score" | "export" | "post" | "recipe"} Action
   * @param {Action} action
   * @param {Requests[Action]} request
   * @returns {Promise<Replies[Action]>}
   */
  #ask(action, request) {
    const reply = this.#lastCall.then(() => this.#call({ action, ...request }));
    this.#lastCall = reply.catch(() => {});
    return reply;
  }

  /**
   * Calls the core, with the input if this worker has not seen it.
   * @param {object} request
   */
  async #call(request) {
    if (this.#input.size > this.#input.limit) throw new EngineStopped("cancelled"); // Opened while this call waited.
    const isNews = !this.#workerHasInput || document.documentElement.dataset.engine !== "ready";
    const step = this.#inputSteps;
    this.#workerHasInput = true;
    this.#bytesBeingScored = isNews ? this.#input.size + 1 : 0;
    try {
      const { bytes, ...described } = isNews ? await this.#input.read() : { bytes: undefined };
      const isUnwanted = step !== this.#inputSteps && this.#bytesBeingScored > WORTH_INTERRUPTING_BYTES;
      if (isUnwanted) throw new EngineStopped("cancelled");
      return await this.#engine.call({ ...request, ...described }, bytes);
    } catch (error) {
      this.#workerHasInput = false;
      throw error;
    } finally {
      this.#bytesBeingScored = 0;
    }
  }

  /** @param {Replies["score"]} reply */
  #show(reply) {
    const isExample = this.#input.isEmpty;
    if (reply.text) this.#input.showAttachedText(reply.text);
    this.#textBefore = this.#input.text;
    if (this.#mustCarry) this.#choices.options = reply.options;
    this.#mustCarry = false;
    this.#basis = reply.basis ?? this.#basis;
    show(this.#result, reply.result);
    show(byId("files"), reply.files);
    show(byId("rows"), isExample ? "" : reply.rows);
    this.#resolving.rowsShown();
    byId("glance").textContent = isExample ? "" : reply.glance;
    show(byId("reading"), isExample ? "" : reply.reading);
    show(byId("filters"), reply.filters);
    this.#choices.fillIn(byId("filters"));
    this.#choices.showWhatWasChosen();
    this.#choices.showPointed();
    if (this.#awaitedLine) this.#focusRow(this.#awaitedLine);
    this.#awaitedLine = 0;
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (byId("rows").querySelectorAll("[data-go-to]"))) {
      button.hidden = !this.#input.showsText(/** @type {HTMLElement} */ (button.closest("[data-table]")).dataset.file);
    }
    byId("example-label").hidden = !isExample;
    hide(byId("working"), this.#result);
    if (this.#result.dataset.state === "stale") announce(reply.announcement);
    this.#result.dataset.state = isExample ? "example" : "current";
  }

  /** @param {unknown} error */
  #explain(error) {
    if (!(error instanceof EngineStopped)) this.#refuse(failureInWords(error));
    else this.#stop(error.reason === "cancelled" ? CANCELLED : failureInWords(error));
  }

  /** @param {string} text */
  #refuse(text) {
    const empty = { files: "", rows: "", reading: "", filters: "", options: this.#choices.options, basis: null };
    this.#show({ ...empty, result: refusal(text), announcement: text, glance: "No score", text: null });
  }

  #showWorking() {
    if (this.#stopped || document.documentElement.dataset.engine === "failed") return;
    const isLoading = document.documentElement.dataset.engine === "loading";
    this.#showStatus(isLoading ? "Scoring as soon as Python has started…" : "Reading and scoring…");
  }

  /** @param {string} text */
  #stop(text) {
    this.#stopped = true;
    this.#workerHasInput = false;
    this.#result.dataset.state = "stale";
    this.#showStatus(text);
    announce(text);
  }

  /** @param {string} text */
  #showStatus(text) {
    const status = byId("working");
    byId("working-text").textContent = text;
    status.querySelector("progress")?.toggleAttribute("hidden", this.#stopped);
    const offered = byId(this.#stopped ? "resume" : "cancel");
    status.hidden = offered.hidden = false;
    hide(byId(this.#stopped ? "cancel" : "resume"), offered);
  }
}
