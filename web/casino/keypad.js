/** @file The keys with which a real shoe is followed, and the taps that the service has yet to take. */

/** @import { Shoe } from '../common/replies.js' */

import { RANKS, rankName, rankOfKey } from '../common/cards.js';
import { button, byId, fill } from '../common/dom.js';
import { titled } from '../common/words.js';
import { openRoundOf, winnerOf } from './table.js';

/** @typedef {string} Tap A rank, a winner, or `undo`. */

/** @type {Record<string, Tap>} */
const KEYS = { P: 'player', B: 'banker', '=': 'tie', BACKSPACE: 'undo' };

/**
 * @param {Tap} tap
 * @returns {[step: string, body: object]} The call that records it.
 */
export function callFor(tap) {
  if (tap === 'undo') return ['undo', {}];
  return RANKS.includes(tap) ? ['cards', { cards: [tap] }] : ['rounds', { winner: tap }];
}

/**
 * Whether a shoe's last change could have been this tap.
 * @param {Shoe} shoe
 * @param {Tap} tap
 */
export const endsWith = ({ last_round: last }, tap) =>
  tap === 'undo' || (last?.status === 'winner_only' ? winnerOf(last) : last?.cards.at(-1)) === tap;

/** @param {Tap[]} taps */
export const describeTaps = (taps) => taps.map(titled).join(', ');

/**
 * @param {Shoe | null} shoe
 * @param {Tap[]} taps Those that the service has not confirmed.
 * @param {string} fault Why the last tap was not taken.
 * @param {() => void} onRetry
 */
export function drawKeypad(shoe, taps, fault, onRetry) {
  const open = openRoundOf(shoe);
  const prompt = open ? `Next card: ${titled(open.next_card_to)}` : `Round ${(shoe?.history.length ?? 0) + 1}: first card, or who won`;
  byId('keypad-status').classList.toggle('error', !!fault);
  fill('keypad-status', [prompt, taps, fault], () => {
    if (taps.length === 0) return [fault || prompt];
    return fault ? [`Not sent yet: ${describeTaps(taps)}.`, button('Try again', onRetry)] : [`Sending ${describeTaps(taps)}…`];
  });
}

/** @param {(tap: Tap) => void} onTap */
export function buildKeypad(onTap) {
  const key = (/** @type {Tap} */ tap, /** @type {string} */ face, /** @type {Record<string, string>} */ attributes) =>
    button(face, () => onTap(tap), { ...attributes, 'data-repeats': '' });
  byId('rank-keys').append(...RANKS.map((rank) => key(rank, rank, { 'aria-label': rankName(rank) })), key('undo', 'Undo', { class: 'erase' }));
  byId('winner-keys').append(...['player', 'tie', 'banker'].map((winner) => key(winner, winner === 'tie' ? 'Tie' : `${titled(winner)} won`, { 'data-side': winner })));
  addEventListener('keydown', (event) => {
    const isElsewhere = byId('keypad').closest('[hidden]') || (event.target instanceof Element && event.target.closest('dialog, select, input:not([type])'));
    const tap = KEYS[event.key.toUpperCase()] ?? rankOfKey(event.key);
    if (tap && !isElsewhere && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) onTap(tap);
  });
}
