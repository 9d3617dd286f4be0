/** @file The drawn table and its chips. The areas lie as they do on the module. */

/** @import { Bets } from './replies.js' */

import { button, make, radio } from './dom.js';
import { AREAS, dollars, titled } from './words.js';

const CHIPS = [1, 5, 25, 100, 500];

/** From the top of the felt, row by row. */
const LAYOUT = ['player_pair', 'tie', 'banker_pair', 'banker', 'player'];

/**
 * A chip, or a stack shown by its sum in the color of the largest chip that fits.
 * @param {number} amount
 */
export function chip(amount) {
  const value = CHIPS.findLast((each) => each <= amount);
  return make('span', { class: 'chip', 'data-chip': String(value) }, dollars(amount));
}

/**
 * The fewest chips that make an amount, as a defuser would place them.
 * @param {number} amount
 * @returns {HTMLElement[]}
 */
export function chipsFor(amount) {
  const value = CHIPS.findLast((each) => each <= amount);
  return value ? [chip(value), ...chipsFor(amount - value)] : [];
}

/**
 * @param {HTMLElement} tray
 * @param {string} name Of its radio buttons.
 * @param {(value: number) => void} onPick
 */
export function buildChips(tray, name, onPick) {
  tray.append(...CHIPS.map((value) => radio(name, String(value), chip(value))));
  tray.addEventListener('input', ({ target }) => onPick(Number(/** @type {HTMLInputElement} */ (target).value)));
}

/**
 * @param {Bets} bets
 * @returns {{area: string, amount: number}[]} Player or Banker first.
 */
export const placed = (bets) => [...new Set([...AREAS, ...Object.keys(bets)])]
  .map((area) => ({ area, amount: bets[area] ?? 0 }))
  .filter(({ amount }) => amount > 0);

/** @param {{area: string, amount: number}} stake */
export const stakeText = ({ area, amount }) => `${dollars(amount)} on ${titled(area)}`;

/** @param {Bets} bets */
export const betText = (bets) => placed(bets).map(stakeText).join(' and ');

/**
 * The bets with one more chip. Nobody may back both sides, so one side's chips leave as the other's
 * come.
 * @param {Bets} bets
 * @param {string} area
 * @param {number} amount
 * @returns {Bets}
 */
export function withChip(bets, area, amount) {
  const next = { ...bets, [area]: (bets[area] ?? 0) + amount };
  if (area === 'player') delete next.banker;
  if (area === 'banker') delete next.player;
  return next;
}

/**
 * @param {((area: string) => void) | null} onTap Makes the areas buttons.
 * @param {string[]} areas
 */
export const feltAreas = (onTap, areas = LAYOUT) => areas.map((area) => {
  const attributes = { class: 'area', 'data-area': area };
  return onTap ? button('', () => onTap(area), { ...attributes, 'data-repeats': '' }) : make('div', attributes);
});

/**
 * @param {HTMLElement} felt It holds `feltAreas`.
 * @param {Bets} bets
 * @param {(amount: number) => HTMLElement[]} chips
 */
export function drawBets(felt, bets, chips = (amount) => [chip(amount)]) {
  for (const place of felt.querySelectorAll('.area')) {
    const area = place.getAttribute('data-area') ?? '';
    const amount = bets[area] ?? 0;
    if (place.getAttribute('data-stake') === String(amount)) continue;
    place.setAttribute('data-stake', String(amount));
    place.classList.toggle('staked', amount > 0);
    place.replaceChildren(make('span', {}, titled(area)), ' ', ...(amount ? chips(amount) : []));
  }
}
