// Bytes as text.

/**
 * In the alphabet for URLs, with no padding.
 * @param {Uint8Array} bytes
 */
export function toBase64(bytes) {
  let text = "";
  // A call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

/**
 * From either alphabet. Throws if the text is not base 64.
 * @param {string} text
 */
export function fromBase64(text) {
  const letters = atob(text.replace(/-/g, "+").replace(/_/g, "/"));
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index += 1) {
    bytes[index] = letters.charCodeAt(index);
  }
  return bytes;
}
