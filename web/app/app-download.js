// The download of the saved copy. The page has no network, so the service worker fetches it and tells of a failure.
import { byId } from "./dom.js";
import { saveFile } from "./saving.js";

const FAILED = "The download failed. Check your connection and try again.";

export function watchDownload() {
  const link = document.getElementById("download-app");
  if (!link || !location.protocol.startsWith("http")) return;
  const status = byId("download-status");
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;
  navigator.serviceWorker?.ready.then((ready) => (registration = ready));
  link.addEventListener("click", (event) => {
    if (!registration?.active) return status.replaceChildren(navigator.onLine ? "" : FAILED);
    event.preventDefault();
    status.textContent = "Downloading…";
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: file }) => {
      status.textContent = file ? "" : FAILED;
      if (file) saveFile("brierly.html", file, "text/html");
    };
    registration.active.postMessage(null, [port2]);
  });
}
