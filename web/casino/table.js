/** @file Draws a shoe on the Casino tab: its last round, its result and its insurance. */

/** @import { Offer, OpenRound, SettledRound, Shoe } from '../common/replies.js' */

import { hands, rankName } from '../common/cards.js';
import { byId, fill, find, make, setText, show } from '../common/dom.js';
import { placed } from '../common/felt.js';
import { counted, dollars, gain, percent, signedPercent, titled } from '../common/words.js';

/** @param {SettledRound} settled */
export const winnerOf = (settled) => (settled.status === 'complete' ? settled.round.winner : settled.winner);

/** @param {SettledRound} settled */
export function resultOf(settled) {
  const winner = winnerOf(settled);
  const result = winner === 'tie' ? 'Tie' : `${titled(winner)} wins`;
  if (settled.status === 'winner_only') return `${result}, cards not seen`;
  return Object.keys(settled.settlement).length ? `${result}: ${gain(settled.net_cents)}` : result;
}

/**
 * A table of each bet, its stake and its result, or nothing if there was no bet.
 * @param {SettledRound} settled
 */
export function settlementOf(settled) {
  const policies = settled.status === 'complete' ? settled.insurance_bought : [];
  /** @type {[string, number, number][]} */
  const bets = [
    ...placed(settled.bets).map(({ area, amount }) => /** @type {[string, number, number]} */ ([titled(area), amount, settled.settlement[area]])),
    ...policies.map(({ pays, stake, net_cents: net = 0 }) => /** @type {[string, number, number]} */ ([`Insurance, ${pays} to 1`, stake, net])),
  ];
  const row = (/** @type {[string, number, number]} */ [name, stake, cents]) => make('tr', {},
    make('th', { scope: 'row' }, name), make('td', {}, dollars(stake)), make('td', { 'data-sign': String(Math.sign(cents)) }, gain(cents)));
  return bets.length === 0 ? [] : [make('table', { class: 'settlement' },
    make('thead', {}, make('tr', {}, ...['Bet', 'Stake', 'Result'].map((title) => make('th', { scope: 'col' }, title)))),
    make('tbody', {}, ...bets.map(row)),
    bets.length > 1 ? make('tfoot', {}, row(['In all', bets.reduce((sum, [, stake]) => sum + stake, 0), settled.net_cents])) : '')];
}

/** @param {OpenRound} round */
const insuranceOf = ({ insurance_bought: bought }) =>
  bought.map(({ stake, side, pays }) => `You hold ${dollars(stake)} on ${titled(side)} at ${pays} to 1, from the first offer.`).join(' ');

/** @param {Offer} offer */
const worthOf = ({ probability, expected_value: value }) => `Chance ${percent(probability)}, expected return ${signedPercent(value)}.`;

/** @param {OpenRound} round */
function drawOffer(round) {
  const { bets, player, insurance_offers: [offer] } = round;
  const { side, pays, wins_on_tie: winsOnTie, offer_number: number } = offer;
  const bet = bets[side] ?? 0;
  byId('insurance').dataset.offer = String(number);
  setText('offer-number', number > 1 ? `Second offer: Player drew ${rankName(player.cards[2].slice(0, -1))}` : '');
  setText('offer-title', `Insure ${titled(side)} at ${pays} to 1?`);
  setText('insured', insuranceOf(round));
  setText('stake-limit', `At most ${dollars(bet)}`);
  fill('offer', [offer, bet], () => {
    // The suggested stake wins the bet back if it loses. Only a new offer replaces what was typed.
    find('stake', HTMLInputElement).value = String(Math.ceil(bet / pays));
    return [`It pays if ${titled(side)} ${winsOnTie ? 'loses or ties' : 'loses, and a tie returns it'}. ${worthOf(offer)}`];
  });
}

/** @param {Shoe} shoe */
export function factsOf({ status, tracked, decks, seed, cards_left: left, history }) {
  const played = `${counted(history.length, 'round')} played`;
  const facts = status === 'finished' ? `This shoe is finished: ${played}.` : `${counted(decks, 'deck')}, ${left} cards ${tracked ? 'not seen' : 'left'}, ${played}.`;
  return seed ? `${facts} Seed ${seed}.` : facts;
}

/** @param {Shoe} shoe */
function announcement({ status, tracked, cut_card_out: isCut, history, net_cents: net }) {
  if (status === 'finished') return tracked ? 'The shoe is finished.' : `The shoe is finished: ${gain(net)} in ${counted(history.length, 'round')}.`;
  if (!isCut) return '';
  return status === 'ready' ? 'The cut card is out. The next round is the shoe’s last.' : 'The cut card is out.';
}

/** @param {Shoe | null} shoe */
export const openRoundOf = (shoe) => (shoe?.last_round?.status === 'needs_card' ? shoe.last_round : null);

/**
 * @param {Shoe | null} shoe Null before the first one is begun.
 * @param {boolean} isFollowing Whether the shoe is a real one, on which the page takes no bets.
 */
export function drawShoe(shoe, isFollowing) {
  const last = shoe?.last_round;
  const open = openRoundOf(shoe);
  const settled = last && last.status !== 'needs_card' ? last : null;
  const offer = open?.insurance_offers[0];
  const prompt = isFollowing ? (open ? '' : 'Tap each card as it is dealt') : open ? 'Insurance is open' : 'Pick a chip, then tap the table';
  fill('casino-hands', open ?? (last?.status === 'complete' ? last.round : null), hands);
  setText('round-result', settled ? resultOf(settled) : prompt);
  fill('insurance-value', isFollowing && offer, () =>
    (isFollowing && offer ? [make('b', {}, `Insurance on ${titled(offer.side)} pays ${offer.pays} to 1. `), worthOf(offer)] : []));
  fill('settlement', settled, () => (settled ? settlementOf(settled) : []));
  setText('cut-card', shoe ? announcement(shoe) : '');
  setText('shoe-net', gain(shoe?.net_cents ?? 0));
  show('deal', shoe?.status !== 'finished');
  show('reshuffle', shoe?.status === 'finished');
  show('insurance', open && !isFollowing);
  find('betting', HTMLFieldSetElement).disabled = !!open;
  if (open && !isFollowing) drawOffer(open);
}
