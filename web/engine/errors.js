/** A call got no answer because its worker was replaced. */
export class EngineStopped extends Error {
  /** @param {"cancelled" | "crashed"} reason */
  constructor(reason) {
    super(reason === "cancelled" ? "The work was cancelled." : "Python stopped, most likely for lack of memory.");
    this.name = "EngineStopped";
    this.reason = reason;
  }
}

/** This copy of the page lacks something that trying again cannot bring back. */
export class UnusableCopy extends Error {}

/** @param {unknown} error */
export function messageOf(error) {
  // Emscripten throws an exit status that has a message but is no Error.
  return String(error instanceof Object && "message" in error ? error.message : error);
}
