/** @file The manual's steps for the bet on show, fetched when the player asks. */

/** @import { Outlook, Solution } from './replies.js' */

import { asProblem, call } from './api.js';
import { byId, find, make, setText } from './dom.js';

const details = find('working', HTMLDetailsElement);

/** @type {Outlook | null} */
let subject = null;

/** @param {Outlook} outlook */
export function offerWorking(outlook) {
  subject = outlook;
  details.hidden = !outlook.next;
  fill();
}

async function fill() {
  const outlook = subject;
  byId('working-steps').replaceChildren();
  setText('working-note', '');
  if (!details.open || !outlook?.next) return;
  try {
    /** @type {Solution} */
    const { steps = [] } = await call('POST', 'solve', { ...outlook.understood, explain: true });
    if (outlook !== subject) return;
    if (outlook.warnings.some(({ code }) => code === 'edgework_in_doubt')) {
      setText('working-note', 'This follows the inputs as entered, which the cards contradict. Bet as shown above.');
    }
    byId('working-steps').replaceChildren(...steps.map(({ detail }) => make('li', {}, detail)));
  } catch (error) {
    if (outlook === subject) setText('working-note', asProblem(error).message);
  }
}

details.addEventListener('toggle', fill);
