// Starts the engine and the views.
import { startEngine } from "../engine/engine.js";
import { followAddress } from "./addresses.js";
import { watchDownload } from "./app-download.js";
import { Calculator } from "./calculator.js";
import { saveChart } from "./chart-files.js";
import { byId, on } from "./dom.js";
import { watchUnsavedWork } from "./leaving.js";
import { copyText, saveFile } from "./saving.js";
import { SettingsForm } from "./settings.js";
import { Tools } from "./tools.js";
import { Workspace } from "./workspace.js";

const engine = startEngine();
new Calculator(engine);
const settings = new SettingsForm(engine);
const views = { workspace: new Workspace(engine, settings), tools: new Tools(engine, settings), settings };

// A view asks the core for nothing until it is shown, and afresh each time, since the settings may have changed.
followAddress((view) => {
  views.workspace.forms.setInSight(view === "workspace");
  views[/** @type {keyof typeof views} */ (view)]?.refresh();
});
watchDownload();
watchUnsavedWork();

// A file dropped beside its zone would be opened by the browser in place of the page, with all that was typed.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  });
}

on(document.body, "click", "[data-save-chart]", (button) =>
  saveChart(button.closest("figure").querySelector("svg"), button.dataset.saveChart),
);
on(document.body, "click", "[data-copy-text]", async (button) => {
  const text = button.dataset.copyText;
  if (!(await copyText(button, text))) saveFile("brierly-table.tsv", text, "text/tab-separated-values");
});
on(document.body, "click", "#save-licenses", () =>
  saveFile("licenses.txt", byId("licenses", HTMLTemplateElement).content.textContent ?? "", "text/plain"),
);
