/** @file The question that follows a round that did not disarm: whatever was seen of it, down to nothing. */

/** @import { Bets, Outcome, Seen } from '../common/replies.js' */
/** @import { Phase } from './state.js' */

import { RANKS, rankName, rankOfKey } from '../common/cards.js';
import { button, byId, find, make, onPress, revealError, setText, setValue, show } from '../common/dom.js';
import { betText } from '../common/felt.js';
import { titled } from '../common/words.js';

/** @typedef {{outcome: Outcome, seen?: Seen, as_advised: boolean}} RoundReport */

const SIDES = /** @type {const} */ (['player', 'banker']);
const DIGITS = [...'0123456789'];
const MISSED = '?';

/** @type {Record<string, string>} */
const HINTS = {
  cards: 'The two upright cards of each hand. Suits do not matter.',
  totals: 'Each hand’s final total, third cards included.',
  winner: 'Even this helps. Cards or totals help more.',
};

const dialog = find('struck-dialog', HTMLDialogElement);
const asAdvised = find('as-advised', HTMLInputElement);

/** @param {Outcome} outcome */
const blankEntry = (outcome) => ({
  outcome,
  kind: 'cards',
  /** Player's two, then Banker's. */
  cards: ['', '', '', ''],
  totals: ['', ''],
  winner: '',
  current: 0,
});

let entry = blankEntry('lost');
let isSending = false;

/** @type {(report: RoundReport) => void} */
let send;

/** The boxes that the keys fill. */
const boxes = () => (entry.kind === 'totals' ? entry.totals : entry.cards);

/** @returns {Seen | undefined} */
function seen() {
  const [player, banker] = [entry.cards.slice(0, 2), entry.cards.slice(2)]
    .map((hand) => (hand.some((rank) => RANKS.includes(rank)) ? hand.map((rank) => rank || MISSED) : undefined));
  const totals = Object.fromEntries(SIDES.flatMap((side, index) => (entry.totals[index] ? [[side, Number(entry.totals[index])]] : [])));
  const all = { player, banker, totals: entry.totals.some(Boolean) ? totals : undefined, winner: entry.winner || undefined };
  return Object.values(all).some(Boolean) ? all : undefined;
}

function submit() {
  if (!isSending) send({ outcome: entry.outcome, seen: seen(), as_advised: asAdvised.checked });
}

/** @param {Partial<typeof entry>} change */
function update(change) {
  if (isSending) return;
  entry = { ...entry, ...change };
  draw();
}

/**
 * The last box to be filled sends the round.
 * @param {string} value
 */
function enter(value) {
  if (isSending) return;
  boxes()[entry.current] = value;
  const empty = boxes().indexOf('');
  const following = boxes().indexOf('', entry.current);
  update({ current: following >= 0 ? following : empty >= 0 ? empty : entry.current });
  if (empty < 0) submit();
}

function erase() {
  if (isSending) return;
  const current = boxes()[entry.current] ? entry.current : Math.max(entry.current - 1, 0);
  boxes()[current] = '';
  update({ current });
}

const slots = entry.cards.map((_, index) => button('', () => update({ current: entry.kind === 'totals' ? index >> 1 : index })));

const winners = ['player', 'tie', 'banker'].map((winner) => button(titled(winner), () => {
  update({ winner: entry.winner === winner ? '' : winner });
  if (entry.winner) submit();
}, { 'data-side': winner }));

function draw() {
  const isTotals = entry.kind === 'totals';
  setValue(dialog, 'seen', entry.kind);
  setText('seen-hint', HINTS[entry.kind]);
  show('slots', entry.kind !== 'winner');
  show('ranks', entry.kind === 'cards');
  show('digits', isTotals);
  show('winners', entry.kind === 'winner');
  byId('slots').dataset.kind = entry.kind;
  slots.forEach((slot, index) => {
    const box = isTotals ? index >> 1 : index;
    const place = `${titled(SIDES[index >> 1])} ${isTotals ? 'total' : `card ${index % 2 + 1}`}`;
    slot.hidden = isTotals && index % 2 === 1;
    slot.textContent = boxes()[box];
    slot.setAttribute('aria-label', `${place}: ${rankName(boxes()[box]) || 'empty'}`);
    slot.setAttribute('aria-pressed', String(box === entry.current));
  });
  for (const choice of winners) choice.setAttribute('aria-pressed', String(choice.dataset.side === entry.winner));
  setText('send-seen', isSending ? 'Sending…' : seen() ? 'That is all I saw' : 'I missed the cards');
  byId('send-seen').classList.toggle('primary', !!seen());
}

/**
 * @param {Bets} bet The one that was on show.
 * @param {boolean} isAsAdvised
 */
function open(bet, isAsAdvised) {
  asAdvised.checked = isAsAdvised;
  setText('as-advised-label', `I bet ${betText(bet)}`);
  draw();
  dialog.showModal();
}

/**
 * @param {Outcome} outcome
 * @param {Bets} bet
 */
export function askForCards(outcome, bet) {
  entry = blankEntry(outcome);
  setText('seen-error', '');
  open(bet, true);
  slots[0].focus();
}

/**
 * Opens on a report that was refused, to change it.
 * @param {RoundReport} report
 * @param {Bets} bet
 */
export function askForCardsAgain({ outcome, seen: given = {}, as_advised: wasAdvised }, bet) {
  const cards = SIDES.flatMap((side) => given[side] ?? ['', '']);
  const totals = SIDES.map((side) => String(given.totals?.[side] ?? ''));
  const kind = cards.some(Boolean) ? 'cards' : given.totals ? 'totals' : given.winner ? 'winner' : 'cards';
  entry = { ...blankEntry(outcome), kind, cards, totals, winner: given.winner ?? '' };
  open(bet, wasAdvised);
}

/**
 * The dialog stays for as long as its report is on its way or can be corrected in it. Closing it
 * sooner withdraws nothing.
 * @param {Phase} phase
 */
export function drawStruck(phase) {
  const refusal = phase.kind === 'unconfirmed' && phase.problem.isRefusal ? phase.problem.message : '';
  const wasSending = isSending;
  isSending = phase.kind === 'sending';
  setText('seen-error', refusal && `${refusal} Tap a card to change it.`);
  if (!dialog.open) return;
  draw();
  if (refusal) revealError(dialog);
  else if (wasSending && !isSending) dialog.close();
}

/** @param {typeof send} onReport */
export function buildStruck(onReport) {
  send = onReport;
  const key = (/** @type {string} */ value) => button(value, () => enter(value), { 'aria-label': rankName(value), 'data-repeats': '' });
  const eraser = () => button('Erase', erase, { class: 'erase', 'data-repeats': '' });
  byId('slots').append(...SIDES.map((side, index) =>
    make('div', { 'data-side': side }, make('h3', {}, titled(side)), make('div', {}, ...slots.slice(index * 2, index * 2 + 2)))));
  byId('ranks').append(...[...RANKS, MISSED].map(key), eraser());
  byId('digits').append(...DIGITS.map(key), eraser());
  byId('winners').append(...winners);
  byId('seen-kinds').addEventListener('input', ({ target }) => update({ kind: /** @type {HTMLInputElement} */ (target).value, current: 0 }));
  onPress('send-seen', submit);
  dialog.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || entry.kind === 'winner') return;
    const value = entry.kind === 'cards' ? rankOfKey(event.key) ?? event.key : event.key;
    if ((entry.kind === 'cards' ? [...RANKS, MISSED] : DIGITS).includes(value)) enter(value);
    else if (event.key === 'Backspace') erase();
  });
}
