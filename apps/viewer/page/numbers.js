// Big integers, as people read and type them.

/**
 * Writes a whole number like 1,234,567, which `parseCount` reads.
 * @param {bigint | number | string} value
 */
export function grouped(value) {
  return BigInt(value).toLocaleString("en-US");
}

/**
 * Writes a number in full if it has at most `mostDigits` digits, and otherwise like 1.267e30.
 * @param {bigint | string} value
 * @param {number} mostDigits
 */
export function shortened(value, mostDigits = 9) {
  const [, sign, digits] = /** @type {string[]} */ (String(value).match(/^(-?)(.*)$/));
  return digits.length <= mostDigits
    ? grouped(value)
    : `${sign}${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

/**
 * Reads a count such as 1000, 1,000, 1e6 or 2^40. Returns null for any other text.
 * @param {string} text
 */
export function parseCount(text) {
  const parts = text.trim().match(/^(\d{1,3}(?:[, ]\d{3})+|\d{1,1300})(?:\s*(e|\^|\*\*)\s*(\d{1,4}))?$/i);
  if (!parts) {
    return null;
  }
  const base = BigInt(parts[1].replace(/\D/g, ""));
  const power = BigInt(parts[3] || 1);
  return /e/i.test(parts[2] || "") ? base * 10n ** power : base ** power;
}

/** @param {bigint} value It must be positive, and may be too large for a Number. */
export function log2(value) {
  const dropped = Math.max(value.toString(16).length * 4 - 64, 0);
  return dropped + Math.log2(Number(value >> BigInt(dropped)));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
