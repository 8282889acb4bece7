/** @import { Bytes } from "./protocol.js" */

/**
 * Rejects if the bytes were cut off or changed, since gzip ends in a checksum.
 * @param {Bytes} gzipped
 * @returns {Promise<Bytes>}
 */
export async function gunzip(gzipped) {
  const source = /** @type {ReadableStream<Bytes>} */ (new Response(gzipped).body);
  return new Uint8Array(await new Response(source.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * @param {string} text
 * @returns {Bytes}
 */
export function fromBase64(text) {
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {Bytes} bytes */
export function toBase64(bytes) {
  if ("toBase64" in bytes) return /** @type {string} */ (/** @type {any} */ (bytes).toBase64());
  const pieces = [];
  const step = 0x4000; // Each byte becomes an argument, and the stack holds only so many.
  for (let start = 0; start < bytes.length; start += step) {
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + step)));
  }
  return btoa(pieces.join(""));
}
