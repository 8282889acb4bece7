/** @import { Bytes, RuntimeFile } from "./protocol.js" */

const STALL_MILLISECONDS = 30_000;

/**
 * Fetches one runtime file. Rejects with a few words on what went wrong, also if the bytes just stop coming.
 * @param {Window} network
 * @param {RuntimeFile} file
 * @param {RequestCache} cache
 * @param {(byteCount: number) => void} onReceived Told how many have come so far.
 * @returns {Promise<Bytes>}
 */
export async function download(network, file, cache, onReceived) {
  const stall = new AbortController();
  let timer = 0;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  };
  const bytes = new Uint8Array(file.size);
  let received = 0;
  let response;
  try {
    restartTimer();
    response = await network.fetch(new URL(file.url, location.href).href, { cache, signal: stall.signal });
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let chunk; (chunk = (await reader?.read())?.value); received += chunk.length) {
      restartTimer();
      if (received + chunk.length <= file.size) bytes.set(chunk, received);
      onReceived(received + chunk.length);
    }
  } catch {
    if (stall.signal.aborted) throw new Error("stopped arriving");
    throw new Error(response ? "was cut off" : "could not be fetched");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Error(`is missing from the site (HTTP ${response.status})`);
  if (received !== file.size) throw new Error(received < file.size ? "was cut off" : "is damaged");
  return bytes;
}
