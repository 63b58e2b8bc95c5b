// Text that has been typed but is not yet in the scenario, kept so that a reload loses nothing.
//
// A draft is filed under the script that it began from. With storage blocked, none is kept.

const PREFIX = "botyard.draft.";

/**
 * @param {string} name
 * @param {string} source
 */
export function keyFor(name, source) {
  // FNV-1a.
  let hash = 0x811c9dc5;
  for (const letter of source) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return `${PREFIX}${name}.${source.length}.${hash >>> 0}`;
}

/** @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} text
 */
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    // The page says so when it cannot save the scenario itself.
  }
}
