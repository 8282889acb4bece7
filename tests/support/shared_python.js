// Runs before the page's own script in every tab of the shared browser profile. See shared_python.py.
// The messages are those of web/engine/protocol.js.
(() => {
  const RealWorker = Worker;

  /** In the tab that started Python: passes each call to the worker, and its answer back to the tab that asked. */
  function lend(worker) {
    const waiting = [];
    let borrower;
    let isSpent = false;
    worker.onmessage = ({ data }) => {
      if (data.type === "wants-the-rest") return; // No answer, and the worker has the rest already.
      if (data.type === "fatal") isSpent = true;
      (isSpent ? borrower : waiting.shift()).postMessage(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.onmessage({ data: { type: "fatal", message: event.message } });
    };
    addEventListener("message", ({ ports: [port] }) => {
      borrower = port;
      port.onmessage = ({ data }) => {
        if (data.type === "terminate") return (isSpent = true), worker.terminate();
        if (data.type === "call") waiting.push(port);
        worker.postMessage(data);
      };
    });
    window.isReusable = async (milliseconds) => {
      const end = performance.now() + milliseconds;
      while (!isSpent && waiting.length && performance.now() < end) await new Promise((go) => setTimeout(go, 10));
      return !isSpent && !waiting.length;
    };
  }

  /** In a test's tab: stands in for the first worker. */
  class BorrowedWorker {
    #port;

    constructor() {
      window.Worker = RealWorker; // Which fails to start, and so tells a test that it needs `offline_app`.
      const { port1, port2 } = new MessageChannel();
      this.#port = port1;
      port1.onmessage = (event) => this.onmessage?.(event);
      opener.postMessage("borrow", "*", [port2]);
    }

    postMessage(message, transfer) {
      if (message.name === "core") setTimeout(() => this.onmessage?.({ data: { type: "ready" } }));
      else if (message.type === "call") this.#port.postMessage(message, transfer);
    }

    terminate() {
      this.#port.postMessage({ type: "terminate" });
    }
  }

  class LendableWorker extends RealWorker {
    constructor(...parameters) {
      super(...parameters);
      window.startLending = () => lend(this);
    }
  }

  window.Worker = opener ? BorrowedWorker : LendableWorker;
})();
