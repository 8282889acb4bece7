// The calculator: sends the input and the choices to the core, and shows the markup that comes back.
/** @import { Engine } from "../engine/engine.js" */
import { EngineStopped } from "../engine/engine.js";
import { ask, failureInWords } from "./asking.js";
import { Choices } from "./choices.js";
import { announce, byId, on, refusal, show } from "./dom.js";
import { ForecastInput, MOST_TEXT_BYTES, sizeInWords } from "./forecast-input.js";
import { keepingUp } from "./latest.js";
import { saveReport } from "./report-files.js";

const SLOW_MILLISECONDS = 400;
// Scoring this much can take longer than starting a new worker.
const WORTH_INTERRUPTING_BYTES = 30_000_000;

export class Calculator {
  #engine;
  #result = byId("result");
  #input = new ForecastInput((isNewInput) => this.#inputChanged(isNewInput));
  #choices = new Choices(byId("calculator"), (scoresChange) => this.#refresh(scoresChange));
  #run = keepingUp((isNewest) => this.#score(isNewest));
  #workerHasInput = false;
  #bytesBeingScored = 0;
  #stopped = false;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const root = byId("calculator");
    on(root, "click", "[data-line]", ({ dataset }) => this.#input.goToLine(Number(dataset.line)));
    on(root, "click", "[data-example]", async ({ dataset }) => {
      this.#input.setText((await ask(engine, { action: "example", name: dataset.example })).text ?? "");
    });
    on(root, "click", "[data-export]", (button) => saveReport(button, (request) => this.#ask(request)));
    byId("cancel").addEventListener("click", () => {
      this.#stop("Cancelled. Your input is kept.");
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

  /** @param {boolean} isNewInput */
  #inputChanged(isNewInput) {
    if (isNewInput) this.#choices.reset();
    this.#workerHasInput = false;
    this.#refresh(true);
    if (this.#bytesBeingScored > WORTH_INTERRUPTING_BYTES) this.#engine.restart();
  }

  /** @param {boolean} scoresChange False when only more of the same result is asked for. */
  #refresh(scoresChange) {
    this.#stopped = false;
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
    const request = { action: "score", options, view, ...(this.#input.awaitsText && { text_up_to: MOST_TEXT_BYTES }) };
    const slow = setTimeout(() => this.#showWorking(), SLOW_MILLISECONDS);
    try {
      const reply = await this.#ask(request);
      if (isNewest() && !this.#stopped) this.#show(reply);
    } catch (error) {
      if (isNewest() && !this.#stopped) this.#explain(error);
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * Calls the core, with the input if this worker has not seen it.
   * @param {object} request
   */
  async #ask(request) {
    const isNews = !this.#workerHasInput;
    this.#workerHasInput = true;
    this.#bytesBeingScored = isNews ? this.#input.size + 1 : 0;
    try {
      const bytes = isNews ? await this.#input.bytes() : undefined;
      return await this.#engine.call({ options: this.#choices.options, ...request }, bytes);
    } catch (error) {
      this.#workerHasInput = false;
      throw error;
    } finally {
      this.#bytesBeingScored = 0;
    }
  }

  /** @param {{result: string, reading: string, filters: string, announcement: string, text?: any}} reply */
  #show(reply) {
    const isExample = this.#input.isEmpty;
    if (reply.text) this.#input.showAttachedText(reply.text);
    show(this.#result, reply.result);
    show(byId("reading"), reply.reading);
    show(byId("filters"), reply.filters);
    this.#choices.fillIn(byId("filters"));
    byId("example-label").hidden = !isExample;
    byId("working").hidden = true;
    if (this.#result.dataset.state === "stale") announce(reply.announcement);
    this.#result.dataset.state = isExample ? "example" : "current";
  }

  /** @param {unknown} error */
  #explain(error) {
    if (error instanceof EngineStopped) this.#stop(failureInWords(error));
    else this.#refuse(failureInWords(error));
  }

  /** @param {string} text */
  #refuse(text) {
    this.#show({ result: refusal(text), reading: "", filters: "", announcement: text });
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
    for (const part of status.querySelectorAll("progress, #cancel")) part.toggleAttribute("hidden", this.#stopped);
    byId("resume").hidden = !this.#stopped;
    status.hidden = false;
  }
}
