/** @file Names and numbers as a player reads them. */

/** The five areas, in the order that the API lists them. */
export const AREAS = /** @type {const} */ (['player', 'banker', 'tie', 'player_pair', 'banker_pair']);

/**
 * `player_pair` becomes `Player Pair`.
 * @param {string} name
 */
export const titled = (name) =>
  name.replaceAll('_', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString('en-US')}`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} number */
const sign = (number) => (number > 0 ? '+' : number < 0 ? '−' : '');

/**
 * A gain or loss, such as `+$23.75`.
 * @param {number} cents
 */
export function gain(cents) {
  const rest = Math.abs(cents) % 100;
  const whole = dollars((Math.abs(cents) - rest) / 100);
  return sign(cents) + whole + (rest ? `.${String(rest).padStart(2, '0')}` : '');
}

/** @param {number} share */
export const percent = (share) => `${(share * 100).toFixed(2)}%`;

/** @param {number} share */
export const signedPercent = (share) => sign(share) + percent(Math.abs(share));
