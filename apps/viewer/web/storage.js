// The work that the browser keeps. A tab keeps its latest work, for a reload. For a later visit, the
// browser keeps the user's own work, and apart from that the edits that were made to each link.

/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {{work: ?Fields, hash: string, source: string}} Tab With no `work`, the pattern was too large. */

// These limits on the edits of links leave most of the browser's 5 MB for the user's own work.
const MOST_LINKS = 20;
const LONGEST_LINK_WORK = 50000;

const key = `vivace ${location.pathname.replace(/index\.html$/, "")}`;

/**
 * A browser may refuse even to show its storage, as in a sandboxed frame.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
function read(storage, name) {
  try {
    return JSON.parse(String(window[storage].getItem(name)));
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser took it.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {unknown} value
 */
function write(storage, name, value) {
  try {
    window[storage].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {() => [source: string, work: Fields][]} The latest comes first. */
const editedLinks = () => read("localStorage", `${key} links`) || [];

/**
 * A short name for where work began: in a link, or with an empty one, on the user's own board.
 * @param {string} link
 */
export const sourceOf = (link) => link.length > 200 ? `${link.slice(0, 100)}${link.length}${link.slice(-100)}` : link;

/** @type {() => ?Tab} */
export const keptTab = () => read("sessionStorage", key);

/**
 * @param {string} source
 * @returns {?Fields}
 */
export const keptWork = (source) => source ? new Map(editedLinks()).get(source) || null : read("localStorage", key);

/**
 * Returns whether the work will outlast a reload.
 * @param {Tab} tab
 * @param {boolean} isChanged Whether it is worth keeping for a later visit.
 */
export function keep(tab, isChanged) {
  const { work, source } = tab;
  if (work && isChanged && !source) {
    write("localStorage", key, work);
  } else if (work && isChanged && JSON.stringify(work).length <= LONGEST_LINK_WORK) {
    const others = editedLinks().filter(([other]) => other !== source);
    write("localStorage", `${key} links`, [[source, work], ...others].slice(0, MOST_LINKS));
  }
  const isKept = work !== null && write("sessionStorage", key, tab);
  if (!isKept) {
    write("sessionStorage", key, { ...tab, work: null });
  }
  return isKept;
}
