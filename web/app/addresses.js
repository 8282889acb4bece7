// Each view has an address, so that Back and reload work. It holds the view's name and nothing else.
import { byId, on } from "./dom.js";

/** @param {(view: string) => void} shown */
export function followAddress(shown) {
  const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-view]")]);
  const { title } = document;
  const show = () => {
    const chosen = buttons.find((button) => button.dataset.address === location.hash) ?? buttons[0];
    for (const button of buttons) {
      button.ariaCurrent = button === chosen ? "page" : null;
      byId(button.dataset.view ?? "").hidden = button !== chosen;
    }
    document.title = chosen === buttons[0] ? title : `Brierly: ${chosen.textContent}`;
    shown(chosen.dataset.view ?? "");
  };
  on(document.body, "click", "[data-view]", ({ ariaCurrent, dataset }) => {
    if (!ariaCurrent) history.pushState(null, "", dataset.address);
    show();
  });
  addEventListener("popstate", show);
  show();
}
