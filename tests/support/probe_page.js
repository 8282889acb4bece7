// Takes the place of the page's own script in the engine's tests, and lays the engine open to them.
import { EngineStopped, startEngine } from "../../web/engine/engine.js";

window.engine = startEngine();
window.workersReady = 0;
engine.onReady(() => workersReady++);
window.evaluate = (expression, bytes) =>
  engine
    .call({ evaluate: expression }, bytes)
    .catch((error) => (error instanceof EngineStopped ? { stopped: error.reason } : { error: error.message }));
if (location.hash === "#call-at-once") window.earlyCall = evaluate("'early'");
