/**
 * The shapes that the build, the page and the worker agree on.
 *
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {"worker" | "interpreter" | "stdlib" | "libraries" | "core" | "rest"} FileName
 * @typedef {{name: FileName, url: string, size: number}} RuntimeFile  `size` is that of the gzipped file.
 * @typedef {{release: string, policy: string}} Hosting  `policy` is the one to apply before a worker is made.
 * @typedef {{files: RuntimeFile[], hosting: Hosting | null}} Manifest
 * @typedef {(name: FileName) => Promise<Bytes>} Runtime  Gives each file, unpacked, once it is there.
 *
 * @typedef {{type: "start"}
 *   | {type: "file", name: FileName, bytes: Bytes}
 *   | {type: "warm-up"}
 *   | {type: "call", request: string, bytes: Uint8Array | undefined}} ToWorker
 *
 * Each call gets one "reply" or "error", in the order of the calls. After "fatal" the worker is of no more use.
 * @typedef {{type: "importing"}
 *   | {type: "wants-the-rest"}
 *   | {type: "ready"}
 *   | {type: "reply", json: string}
 *   | {type: "error", message: string}
 *   | {type: "fatal", message: string}} FromWorker
 */

export {};
