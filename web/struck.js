/** @file The rank picker, for the four cards of a round that struck. */

/** @import { Report } from './game.js' */

import { rankName } from './cards.js';
import { byId, find, make, setText } from './dom.js';
import { onStep } from './gate.js';
import { titled } from './words.js';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];

/** @type {Record<string, string>} A ten is `T`, or the `0` of `10`. */
const KEYS = { T: '10', 0: '10' };

const dialog = find('struck-dialog', HTMLDialogElement);

/** Player's two cards, then Banker's. */
let picked = ['', '', '', ''];
let current = 0;
let sending = false;

/** @type {Report} */
let report;

const slots = picked.map((_, index) => {
  const slot = make('button', { type: 'button' });
  slot.addEventListener('click', () => {
    current = index;
    draw();
  });
  return slot;
});

function draw() {
  slots.forEach((slot, index) => {
    const place = `${index < 2 ? 'Player' : 'Banker'} card ${index % 2 + 1}`;
    slot.textContent = picked[index];
    slot.setAttribute('aria-label', `${place}: ${rankName(picked[index]) || 'empty'}`);
    slot.setAttribute('aria-pressed', String(index === current));
  });
}

/** @param {string} rank */
function pick(rank) {
  if (sending) return;
  picked[current] = rank;
  const empty = picked.indexOf('');
  if (empty >= 0) current = empty;
  draw();
  if (empty < 0) sendCards();
}

function erase() {
  if (sending) return;
  if (!picked[current]) current = Math.max(current - 1, 0);
  picked[current] = '';
  byId('send-seen').hidden = true;
  draw();
}

const sendCards = () => send({ player: picked.slice(0, 2), banker: picked.slice(2) });

/** @param {{player: string[], banker: string[]}} [seen] */
async function send(seen) {
  sending = true;
  setText('seen-error', '');
  const problem = await report('rounds', { outcome: 'lost', seen }, dialog);
  sending = false;
  if (!problem) return;
  const fault = problem.about('seen');
  setText('seen-error', fault ? `${fault} Tap a card to change it.` : problem.message);
  byId('send-seen').hidden = !seen || !!fault;
}

/** @param {Report} reportTo */
export function askForCards(reportTo) {
  report = reportTo;
  picked = ['', '', '', ''];
  current = 0;
  setText('seen-error', '');
  byId('send-seen').hidden = true;
  draw();
  dialog.showModal();
  slots[0].focus();
}

byId('slots').append(...['player', 'banker'].map((side, index) =>
  make('div', { 'data-side': side }, make('h3', {}, titled(side)), ...slots.slice(index * 2, index * 2 + 2))));

for (const rank of RANKS) {
  const button = make('button', { type: 'button', 'aria-label': rankName(rank) }, rank);
  button.addEventListener('click', () => pick(rank));
  byId('ranks').append(button);
}
const eraser = make('button', { type: 'button', class: 'erase' }, 'Erase');
eraser.addEventListener('click', erase);
byId('ranks').append(eraser);

dialog.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toUpperCase();
  const rank = KEYS[key] ?? key;
  if (RANKS.includes(rank)) pick(rank);
  else if (event.key === 'Backspace') erase();
});
onStep('send-seen', sendCards);
onStep('unseen', () => send());
