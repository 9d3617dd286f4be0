/**
 * @file What outlives a reload. Each browser tab keeps its own copy, so that two tabs can follow two
 * modules, and a new tab starts from the copy written last.
 */

const STORES = /** @type {const} */ (['sessionStorage', 'localStorage']);

/** Data in a format that an earlier release could not read must be saved under a new key. */
const PREFIX = 'baccarat-solver.1.';

/**
 * @param {string} key
 * @param {readonly (typeof STORES)[number][]} stores `['localStorage']` gives the copy that any tab wrote last.
 * @returns {any} Null if nothing is saved.
 */
export function load(key, stores = STORES) {
  for (const store of stores) {
    try {
      const json = window[store].getItem(PREFIX + key);
      if (json !== null) return JSON.parse(json);
    } catch {
      // Storage is blocked or corrupt: the page works without it.
    }
  }
  return null;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  for (const store of STORES) {
    try {
      window[store].setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full: the page works without it.
    }
  }
}
