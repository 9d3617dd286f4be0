/** @file The API token, for a service that wants one. */

import { byId, find, setError } from './dom.js';
import { load, save } from './storage.js';

const dialog = find('token-dialog', HTMLDialogElement);
const field = find('token', HTMLInputElement);

/** @type {string} */
let token = load('token') ?? '';

/** @type {Promise<boolean> | null} Requests that are refused together share one question. */
let asking = null;

/** This is true from an edit in a text box until the player taps or leaves the box. */
let isTyping = false;

export const currentToken = () => token;

/**
 * The dialog takes the keyboard, so it does not open while the player is typing.
 * @returns {Promise<boolean>} Whether the player gave a token.
 */
export function askForToken() {
  if (isTyping && !asking) return Promise.resolve(false);
  asking ??= new Promise((resolve) => {
    setError('token', token ? 'The service did not accept that token.' : '');
    field.value = '';
    dialog.returnValue = '';
    dialog.addEventListener('close', () => {
      asking = null;
      resolve(dialog.returnValue === 'given');
    }, { once: true });
    dialog.showModal();
  });
  return asking;
}

addEventListener('input', ({ target }) => {
  isTyping = target instanceof Element && target.matches('textarea, input:not([type])');
});
for (const type of ['pointerdown', 'focusout', 'submit']) addEventListener(type, () => { isTyping = false; }, { capture: true });

byId('token-form').addEventListener('submit', (event) => {
  event.preventDefault();
  const typed = field.value.trim();
  // A header cannot carry anything else, and fetch would fail as if the network had.
  if (!/^[ -~]+$/.test(typed)) {
    setError('token', 'Type the token: plain letters, digits and punctuation.');
    return;
  }
  token = typed;
  save('token', token);
  dialog.close('given');
});
