// Files on their way between the player, the page and the emulator.

/** @typedef {{ name: string, bytes: string }} PageFile A file, with its contents in base64. */

/** Twice the largest flash. */
const LARGEST_FILE = 8 << 20;
/** A browser takes only so many arguments in one call. */
const CHUNK_BYTES = 0x4000;
const DOWNLOAD_MILLISECONDS = 60_000;

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
}

/**
 * @param {File} file
 * @returns {Promise<PageFile>}
 */
export async function readFile(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name}: no calculator holds a file so large`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: it is a folder, or cannot be read`);
  });
  let characters = "";
  for (let at = 0; at < buffer.byteLength; at += CHUNK_BYTES) {
    characters += String.fromCharCode(...new Uint8Array(buffer.slice(at, at + CHUNK_BYTES)));
  }
  return { name: file.name, bytes: btoa(characters) };
}

/** @param {string} name */
export function stemOf(name) {
  return name.replace(/\.[^.]*$/, "");
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/** @param {PageFile} file */
export function downloadFile({ name, bytes }) {
  download(name, new Blob([fromBase64(bytes)], { type: "application/octet-stream" }));
}
