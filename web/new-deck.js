/** @file The question that follows a change of deck. */

/** @import { Report } from './game.js' */

import { byId, find, setError, setText } from './dom.js';
import { colorChoices } from './form.js';
import { onStep } from './gate.js';

const dialog = find('deck-dialog', HTMLDialogElement);
const form = find('deck-form', HTMLFormElement);

/** @type {Report} */
let report;

/**
 * @param {Report} reportTo
 * @param {string | null} oldColor A new deck never has it. Null where the cards put it in doubt.
 */
export function askForDeck(reportTo, oldColor) {
  report = reportTo;
  form.reset();
  showErrors('', '', '');
  const choices = [...byId('deck-colors').querySelectorAll('input')];
  for (const choice of choices) choice.disabled = choice.value === oldColor;
  dialog.showModal();
  choices.find((choice) => !choice.disabled)?.focus();
}

/**
 * @param {string} color
 * @param {string} solved
 * @param {string} other
 */
function showErrors(color, solved, other) {
  setError('deck-color', color);
  setError('deck-solved', solved);
  setText('deck-error', other);
}

byId('deck-colors').append(...colorChoices('new-color'));

onStep('deck-form', async () => {
  const color = new FormData(form).get('new-color');
  const solved = find('deck-solved', HTMLInputElement).value.trim();
  showErrors(color ? '' : 'Pick the new color.', solved ? '' : 'Give the number, even if it is 0.', '');
  if (!color || !solved) return;
  const problem = await report('decks', { color, solved_at_deck_change: solved }, dialog);
  if (!problem) return;
  const [aboutColor, aboutSolved] = [problem.about('color'), problem.about('solved_at_deck_change')];
  showErrors(aboutColor, aboutSolved, aboutColor || aboutSolved ? '' : problem.message);
});
