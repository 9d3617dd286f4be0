/** @file The question that follows a change of deck. */

/** @import { Phase } from './state.js' */

import { byId, find, onPress, setError, setText } from '../common/dom.js';
import { colorChoices } from './form.js';

const dialog = find('deck-dialog', HTMLDialogElement);
const form = find('deck-form', HTMLFormElement);

let isSending = false;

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

/** @param {string | null} oldColor A new deck never has it. Null where the cards put it in doubt. */
export function askForDeck(oldColor) {
  form.reset();
  showErrors('', '', '');
  const choices = [...byId('deck-colors').querySelectorAll('input')];
  for (const choice of choices) choice.disabled = choice.value === oldColor;
  dialog.showModal();
  choices.find((choice) => !choice.disabled)?.focus();
}

/**
 * The dialog stays for as long as its report is on its way or can be corrected in it.
 * @param {Phase} phase
 */
export function drawNewDeck(phase) {
  const wasSending = isSending;
  isSending = phase.kind === 'sending';
  setText('send-deck', isSending ? 'Sending…' : 'Get the bet');
  if (phase.kind === 'unconfirmed' && phase.problem.isRefusal) {
    const { problem } = phase;
    const [color, solved] = [problem.about('color'), problem.about('solved_at_deck_change')];
    showErrors(color, solved, color || solved ? '' : problem.message);
  } else if (wasSending && !isSending) {
    dialog.close();
  }
}

/** @param {(report: {color: string, solved_at_deck_change: number}) => void} onReport */
export function buildNewDeck(onReport) {
  byId('deck-colors').append(...colorChoices('new-color'));
  onPress('deck-form', () => {
    const color = String(new FormData(form).get('new-color') ?? '');
    const solved = find('deck-solved', HTMLInputElement).value.trim();
    const isCount = /^\d+$/.test(solved);
    showErrors(color ? '' : 'Pick the new color.', isCount ? '' : 'Give the number, even if it is 0.', '');
    if (color && isCount) onReport({ color, solved_at_deck_change: Number(solved) });
  });
}
