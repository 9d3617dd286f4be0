/** @file The dialog with the working of one logged round. */

/** @import { Understood } from '../common/replies.js' */

import { asProblem, call } from '../common/api.js';
import { byId, find, setItems, setText } from '../common/dom.js';
import { workingOf } from '../common/manual.js';
import { bombLine } from '../practice/bomb.js';

/** @type {Understood | null} The inputs of the round on screen. A late answer about any other is dropped. */
let shown = null;

/**
 * @param {string} title
 * @param {string} reason
 * @param {Understood} inputs
 */
export async function openWorking(title, reason, inputs) {
  shown = inputs;
  setText('press-title', title);
  setItems('press-bomb', bombLine(inputs));
  setText('press-reason', reason);
  setText('press-error', '');
  byId('press-working').replaceChildren();
  find('press-dialog', HTMLDialogElement).showModal();
  try {
    const solution = await call('POST', 'solve', { ...inputs, explain: true });
    if (inputs === shown) byId('press-working').replaceChildren(...workingOf(solution));
  } catch (error) {
    if (inputs === shown) setText('press-error', asProblem(error).message);
  }
}
