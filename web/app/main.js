// Starts the engine and the views.
import { startEngine } from "../engine/engine.js";
import { Calculator } from "./calculator.js";
import { saveChart } from "./chart-files.js";
import { byId, on } from "./dom.js";
import { saveFile } from "./saving.js";

const engine = startEngine();
new Calculator(engine);

on(document.body, "click", "[data-save-chart]", (button) =>
  saveChart(button.closest("figure").querySelector("svg"), button.dataset.saveChart),
);
on(document.body, "click", "#save-licenses", () =>
  saveFile("licenses.txt", byId("licenses", HTMLTemplateElement).content.textContent ?? "", "text/plain"),
);
