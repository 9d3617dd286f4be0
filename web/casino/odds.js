/** @file Each bet's exact edge, and what it pays. */

/** @import { Odds, Rules, SideBet } from '../common/replies.js' */

import { fill, make, show } from '../common/dom.js';
import { percent, signedPercent, titled } from '../common/words.js';
import { HOUSES } from './options.js';

/** The strip beside the cards always shows these bets' edges, and any other bet's while it favors the bettor. */
const MAIN = ['player', 'banker', 'tie'];

/** @param {SideBet} bet */
function rangeOf({ pays, probability, expected_value: value }) {
  // A bet with no table has one rate, which its chance and its value give.
  const rates = pays?.map((row) => row.pays).filter(Boolean) ?? [Math.round((value + 1) / probability - 1)];
  return [...new Set([Math.min(...rates), Math.max(...rates)])].join('–');
}

/**
 * @param {Rules} rules
 * @param {SideBet[]} known
 * @returns {{area: string, pays: string, terms: string[]}[]} Each area on the table, with its rate to 1 and its pay table.
 */
function areasOf({ banker, tie_pays: tie, pair_pays: pair, side_bets: sideBets }, known) {
  const onPair = (/** @type {string} */ side) =>
    ({ area: `${side}_pair`, pays: String(pair), terms: [`Pays ${pair} to 1 if ${titled(side)}’s first two cards are of one rank.`] });
  return [
    { area: 'player', pays: '1', terms: ['Pays 1 to 1. A tie returns the stake.'] },
    { area: 'banker', pays: banker === 'commission' ? '0.95' : '1', terms: [`${HOUSES[banker].banker} A tie returns the stake.`] },
    { area: 'tie', pays: String(tie), terms: [`Pays ${tie} to 1 if the totals are equal.`] },
    onPair('player'),
    onPair('banker'),
    ...sideBets.map((area) => {
      const bet = known.find(({ name }) => name === area);
      return { area, pays: bet ? rangeOf(bet) : '', terms: bet?.description.replaceAll('. ', '.\n').split('\n') ?? [] };
    }),
  ];
}

/**
 * The house's edge. It is negative, and marked, where the bet favors the bettor.
 * @param {number} value The mean gain of a dollar.
 */
const edge = (value) => (value > 0 ? make('mark', {}, signedPercent(-value)) : percent(-value));

/**
 * @param {Odds | null} odds
 * @param {Rules} rules
 * @param {SideBet[]} known
 */
export function drawOdds(odds, rules, known) {
  const areas = areasOf(rules, known);
  show('odds-table', odds);
  fill('odds', [odds, areas], () => (odds ? areas.map(({ area, pays }) => make('tr', {},
    make('th', { scope: 'row' }, titled(area)),
    make('td', {}, pays),
    make('td', {}, percent(odds.probability[area])),
    make('td', {}, edge(odds.expected_value[area])))) : []));
  fill('edges', odds, () => Object.entries(odds?.expected_value ?? {}).filter(([area, value]) => MAIN.includes(area) || value > 0)
    .map(([area, value]) => make('li', { 'data-side': area }, make('small', {}, `${titled(area)} edge `), edge(value))));
  const others = areasOf({ ...rules, side_bets: known.map(({ name }) => name) }, known).filter((other) => !areas.some(({ area }) => area === other.area));
  const payTables = (/** @type {typeof areas} */ some) => some.flatMap(({ area, terms }) => [make('dt', {}, titled(area)), ...terms.map((term) => make('dd', {}, term))]);
  fill('pay-tables', areas, payTables);
  fill('other-pay-tables', others, payTables);
  show('other-side-bets', others.length);
}
