/** @import { Bytes } from "../protocol.js" */

const MEMBER = 0x04034b50;
const HEADER_BYTES = 30;

/**
 * Lays out a zip in Python's file system, without copying it and without waiting for Python.
 * An extension module is only put in place: it is compiled when Python first imports it.
 * @param {any} fileSystem Emscripten's FS.
 * @param {string} folder
 * @param {Bytes} zip As written by `plain_zip` in sitebuild/archives.py, with no compression.
 */
export function unzip(fileSystem, folder, zip) {
  const numbers = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const decoder = new TextDecoder();
  let made = "";
  for (let at = 0; numbers.getUint32(at, true) === MEMBER; ) {
    const nameEnds = at + HEADER_BYTES + numbers.getUint16(at + 26, true);
    const path = `${folder}/${decoder.decode(zip.subarray(at + HEADER_BYTES, nameEnds))}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) fileSystem.mkdirTree((made = parent));
    at = nameEnds + numbers.getUint32(at + 22, true);
    fileSystem.writeFile(path, zip.subarray(nameEnds, at), { canOwn: true });
  }
}
