/**
 * @file One step at a time. `If-Match` stops a repeat that is sent before the answer comes, but a
 * near service answers between the two halves of a double tap. So the buttons marked `data-step`
 * also rest for a moment.
 */

import { byId } from './dom.js';

const DOUBLE_TAP_MS = 400;

let holds = 0;

/** @param {number} change */
function hold(change) {
  holds += change;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const button of document.querySelectorAll('[data-step]')) {
    button.setAttribute('aria-disabled', String(holds > 0));
  }
}

/**
 * Shuts the gate until `work` is done and a double tap is over.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function alone(work) {
  hold(2);
  setTimeout(() => hold(-1), DOUBLE_TAP_MS);
  try {
    return await work();
  } finally {
    hold(-1);
  }
}

/**
 * Listens for a click, or a form's submission, while the gate is open.
 * @param {string} id
 * @param {() => unknown} run
 */
export function onStep(id, run) {
  const element = byId(id);
  element.addEventListener(element instanceof HTMLFormElement ? 'submit' : 'click', (event) => {
    event.preventDefault();
    if (holds === 0) run();
  });
}
