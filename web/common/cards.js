/** @file Hands, drawn as they lie: Player on the left, and a third card sideways on the outside. */

/** @import { Hand, Side } from './replies.js' */

import { make } from './dom.js';
import { titled } from './words.js';

/** @type {Record<string, [symbol: string, name: string]>} U+FE0E keeps phones from drawing emoji. */
const SUITS = {
  S: ['♠\uFE0E', 'spades'],
  H: ['♥\uFE0E', 'hearts'],
  D: ['♦\uFE0E', 'diamonds'],
  C: ['♣\uFE0E', 'clubs'],
};

export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];

/** @type {Record<string, string>} */
const RANK_NAMES = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King', '?': 'Missed' };

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/**
 * The rank that a key stands for, if any. A ten is `T`, or the `0` of `10`.
 * @param {string} key
 */
export const rankOfKey = (key) => (/^[t0]$/i.test(key) ? '10' : RANKS.find((rank) => rank === key.toUpperCase()));

/** @param {string} suit Its first letter. */
export const suitSymbol = (suit) => SUITS[suit][0];

/** @param {string} code `10H`, or a rank alone where the suit is unknown. */
function card(code) {
  const suit = SUITS[code.slice(-1)];
  const rank = suit ? code.slice(0, -1) : code;
  return make('span', {
    class: /[HD]$/.test(code) ? 'card red' : 'card',
    role: 'img',
    'aria-label': rankName(rank) + (suit ? ` of ${suit[1]}` : ''),
  }, make('span', {}, rank), make('span', {}, suit?.[0] ?? ''));
}

/**
 * @param {{player: Hand, banker: Hand, winner?: string} | null} round Cards that are still to come are drawn as empty places.
 */
export function hands(round) {
  return /** @type {Side[]} */ (['player', 'banker']).map((side) => {
    const won = round?.winner === side;
    const title = round?.[side].cards.length ? `${titled(side)} ${round[side].total}${won ? ' wins' : ''}` : titled(side);
    const cards = round?.[side].cards.map(card) ?? [];
    while (cards.length < 2) cards.push(make('span', { class: 'card blank' }));
    return make('div', { class: won ? 'hand won' : 'hand', 'data-side': side },
      make('p', {}, title), make('div', { class: 'cards' }, ...cards));
  });
}
