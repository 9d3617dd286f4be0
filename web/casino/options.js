/** @file The next shoe's options and house rules. */

/** @import { Rules, Shoe, SideBet } from '../common/replies.js' */

import { fill, find, make, setValue } from '../common/dom.js';

/**
 * The options as typed. Empty text means the default.
 * @typedef {object} ShoeOptions
 * @property {string} decks
 * @property {string} seed
 * @property {string} results The winners of a real shoe's rounds before the player joined.
 * @property {string} removed A real shoe's burned cards that were shown.
 * @property {Rules['banker']} banker
 * @property {string} tie_pays
 * @property {string} pair_pays
 * @property {string[]} side_bets
 */

/** @type {Readonly<ShoeOptions>} */
export const USUAL_OPTIONS = { decks: '', seed: '', results: '', removed: '', banker: 'commission', tie_pays: '', pair_pays: '', side_bets: [] };

const USUAL = { decks: 8, tie_pays: 8, pair_pays: 11 };

/** The largest value of each count. The service's own errors are written for programs. */
const LARGEST = { decks: 16, tie_pays: 50, pair_pays: 50 };

/** What casinos call each rule for Banker, and what it means. */
export const HOUSES = {
  commission: { name: 'Commission', banker: 'Pays 0.95 to 1.' },
  half_on_six: { name: 'Super 6', banker: 'Pays 1 to 1, but half when it wins with 6.' },
  ez: { name: 'EZ', banker: 'Pays 1 to 1, but a win with a three-card 7 only returns the stake.' },
};

const form = find('shoe-form', HTMLFormElement);

/**
 * @param {ShoeOptions} options
 * @returns {Rules} What they would give, if the service takes them.
 */
export const rulesOf = ({ banker, tie_pays: tie, pair_pays: pair, side_bets: sideBets }) =>
  ({ banker, tie_pays: Number(tie || USUAL.tie_pays), pair_pays: Number(pair || USUAL.pair_pays), side_bets: sideBets });

/** @param {ShoeOptions} options */
export const decksOf = ({ decks }) => Number(decks || USUAL.decks);

/**
 * @param {ShoeOptions} options
 * @returns {{field: string, detail: string}[]} What is wrong with the typed numbers.
 */
export function faultsOf(options) {
  const faults = Object.entries(LARGEST).flatMap(([field, largest]) => {
    const typed = options[/** @type {keyof typeof LARGEST} */ (field)];
    return !typed || (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= largest) ? [] : [{ field, detail: `Give a whole number from 1 to ${largest}.` }];
  });
  const isSeed = /^\d*$/.test(options.seed) && BigInt(options.seed) < 2n ** 64n;
  return isSeed ? faults : [...faults, { field: 'seed', detail: 'Give a whole number of up to 19 digits, such as 7.' }];
}

/**
 * The fields that the odds of a full shoe depend on.
 * @param {ShoeOptions} options
 */
export const houseFields = (options) => ({ decks: decksOf(options), rules: rulesOf(options) });

/**
 * @param {ShoeOptions} options
 * @param {Shoe} shoe
 */
export function describes(options, shoe) {
  const [wanted, present] = [rulesOf(options), shoe.rules].map((rules) => [rules.banker, rules.tie_pays, rules.pair_pays, ...[...rules.side_bets].sort()].join());
  return wanted === present && decksOf(options) === shoe.decks && options.seed === (shoe.seed ?? '') && !options.results && !options.removed;
}

/**
 * @param {ShoeOptions} options
 * @param {SideBet[]} known
 */
export function drawOptions({ side_bets: sideBets, ...typed }, known) {
  fill('side-bet-choices', known, () => known.map(({ name, label }) =>
    make('label', { class: 'check' }, make('input', { type: 'checkbox', name: 'side_bets', value: name }), label)));
  for (const box of form.querySelectorAll('input')) if (box.type === 'checkbox') box.checked = sideBets.includes(box.value);
  const data = new FormData(form);
  // Options are kept trimmed, and a space that has just been typed must stay in its box.
  for (const [name, value] of Object.entries(typed)) if (String(data.get(name)).trim() !== value) setValue(form, name, value);
}

/** @param {(change: Partial<ShoeOptions>) => void} onChange */
export function buildOptions(onChange) {
  form.addEventListener('input', ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    onChange({ [name]: name === 'side_bets' ? new FormData(form).getAll(name).map(String) : value.trim() });
  });
}
