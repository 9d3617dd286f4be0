/** @file The drawn table and its chips. */

/** @import { Area, Bets } from './replies.js' */

import { make } from './dom.js';
import { AREAS, dollars, titled } from './words.js';

export const CHIPS = [1, 5, 25, 100, 500];

/**
 * A chip, or a stack shown by its sum in the color of the largest chip that fits.
 * @param {number} amount
 */
export function chip(amount) {
  const value = CHIPS.findLast((each) => each <= amount);
  return make('span', { class: 'chip', 'data-chip': String(value) }, dollars(amount));
}

/**
 * @param {Bets} bets
 * @returns {{area: Area, amount: number}[]}
 */
export const placed = (bets) =>
  AREAS.map((area) => ({ area, amount: bets[area] ?? 0 })).filter(({ amount }) => amount > 0);

/**
 * @param {{area: Area, amount: number}} stake
 */
export const stakeText = ({ area, amount }) => `${dollars(amount)} on ${titled(area)}`;

/**
 * Lays out the five areas, and returns what draws bets on them.
 * @param {HTMLElement} felt
 * @param {(area: Area) => void} [onTap] Makes the areas buttons.
 * @returns {(bets: Bets, chips?: (amount: number) => HTMLElement[]) => void}
 */
export function layFelt(felt, onTap) {
  const places = AREAS.map((area) => {
    const place = make(onTap ? 'button' : 'div', { class: 'area', 'data-area': area });
    if (onTap) place.addEventListener('click', () => onTap(area));
    felt.append(place);
    return { area, place };
  });
  return (bets, chips = (amount) => [chip(amount)]) => {
    for (const { area, place } of places) {
      const amount = bets[area] ?? 0;
      place.classList.toggle('staked', amount > 0);
      place.replaceChildren(make('span', {}, titled(area)), ' ', ...(amount ? chips(amount) : []));
    }
  };
}
