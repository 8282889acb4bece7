// Work that follows typing: one run at a time, and only the newest request is worth showing.

/**
 * @param {(isNewest: () => boolean) => Promise<void>} run Reads the current input itself.
 * @returns {() => void} Asks for a run. Requests made during one are answered by a single run after it.
 */
export function keepingUp(run) {
  let running = false;
  let requested = false;
  return async () => {
    requested = true;
    if (running) return;
    running = true;
    try {
      while (requested) {
        requested = false;
        await run(() => !requested);
      }
    } finally {
      running = false;
    }
  };
}
