/** @file Draws a shoe on the Casino tab. */

/** @import { Odds, OpenRound, SettledRound, Shoe } from './replies.js' */

import { hands } from './cards.js';
import { byId, find, make, setText } from './dom.js';
import { AREAS, counted, dollars, gain, percent, signedPercent, titled } from './words.js';

const PAYS = { player: 1, banker: 0.95, tie: 8, player_pair: 11, banker_pair: 11 };

/** @param {Odds | null} odds */
export function drawOdds(odds) {
  byId('odds-table').hidden = !odds;
  byId('odds').replaceChildren(...(odds ? AREAS.map((area) => make('tr', {},
    make('th', { scope: 'row' }, titled(area)),
    make('td', {}, `${PAYS[area]} to 1`),
    make('td', {}, percent(odds.probability[area])),
    make('td', {}, signedPercent(odds.expected_value[area])))) : []));
}

/** @param {SettledRound} settled */
function resultOf({ round: { winner }, settlement, net_cents: net }) {
  const result = winner === 'tie' ? 'Tie' : `${titled(winner)} wins`;
  return Object.keys(settlement).length ? `${result}: ${gain(net)}` : result;
}

/** @param {OpenRound} round */
function drawOffer({ bets, insurance_offers: [offer] }) {
  const { side, pays, wins_on_tie: winsOnTie, probability, expected_value: value } = offer;
  const bet = bets[side] ?? 0;
  setText('offer-title', `Insure ${titled(side)} at ${pays} to 1?`);
  setText('offer', `It pays if ${titled(side)} ${winsOnTie ? 'loses or ties' : 'loses, and a tie returns it'}. `
    + `Chance ${percent(probability)}, expected return ${signedPercent(value)}.`);
  setText('stake-limit', `At most ${dollars(bet)}`);
  // Enough to win the bet back if it loses.
  find('stake', HTMLInputElement).value = String(Math.ceil(bet / pays));
}

/** @param {Shoe} shoe */
function factsOf({ status, decks, cards_left: left, cut_card_out: isCut, history }) {
  const played = `${counted(history.length, 'round')} played`;
  if (status === 'finished') return `This shoe is finished: ${played}.`;
  return `${counted(decks, 'deck')}, ${left} cards left, ${played}.${isCut ? ' The cut card is out.' : ''}`;
}

/** @param {Shoe | null} shoe Null before the first one is shuffled. */
export function drawShoe(shoe) {
  const last = shoe?.last_round;
  const open = last?.status === 'needs_card' ? last : null;
  const settled = last?.status === 'complete' ? last : null;
  const parts = Object.entries(settled?.settlement ?? {}).map(([name, cents]) => `${titled(name)} ${gain(cents)}`);

  byId('casino-hands').replaceChildren(...hands(open ?? settled?.round ?? null));
  setText('round-result', settled ? resultOf(settled) : open ? 'Insurance is open' : 'Place your bets');
  setText('settlement', last ? parts.join(', ') : 'Pick a chip, then tap the table.');
  setText('shoe-net', gain(shoe?.net_cents ?? 0));
  setText('shoe-facts', shoe ? factsOf(shoe) : 'From a full shoe of eight decks.');
  setText('deal', shoe?.status === 'finished' ? 'Shuffle a new shoe' : 'Deal');
  byId('insurance').hidden = !open;
  find('betting', HTMLFieldSetElement).disabled = !!open;
  if (open) drawOffer(open);
  if (shoe) drawOdds(shoe.odds);
  byId('road').replaceChildren(...(shoe?.history ?? []).map((each) => {
    const [label, winner] = [resultOf(each), each.round.winner];
    return make('li', {}, make('span', { role: 'img', 'aria-label': label, title: label, 'data-side': winner }, titled(winner)[0]));
  }));
}
