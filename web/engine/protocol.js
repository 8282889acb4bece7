/**
 * The shapes that the build, the page and the worker agree on.
 *
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {"worker" | "interpreter" | "stdlib" | "libraries" | "core"} FileName
 * @typedef {{name: FileName, url: string, size: number}} RuntimeFile  `size` is that of the gzipped file.
 * @typedef {{release: string, policy: string}} Hosting  `policy` is the one to apply once everything is fetched.
 * @typedef {{files: RuntimeFile[], wheelName: string, hosting: Hosting | null}} Manifest
 * @typedef {{files: Record<FileName, Bytes>, wheelName: string}} Runtime  The files are unpacked.
 * @typedef {"python" | "install" | "import"} Stage
 *
 * @typedef {{type: "start", runtime: Runtime}
 *   | {type: "warm-up"}
 *   | {type: "call", request: string, bytes: Uint8Array | undefined}} ToWorker
 *
 * Each call gets one "reply" or "error", in the order of the calls. After "fatal" the worker is of no more use.
 * @typedef {{type: "stage", stage: Stage}
 *   | {type: "ready"}
 *   | {type: "reply", json: string}
 *   | {type: "error", message: string}
 *   | {type: "fatal", message: string}} FromWorker
 */

export {};
