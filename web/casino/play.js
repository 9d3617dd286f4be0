/** @file Playing a shoe that the service deals: chips, rounds and insurance. */

import { call } from '../common/api.js';
import { byId, find, setError } from '../common/dom.js';
import { withChip } from '../common/felt.js';
import { dollars } from '../common/words.js';
import { attempt, beginShoe, notify, resume, setShoe, state, updateSeat } from './shoe.js';
import { openRoundOf } from './table.js';

/** @type {Record<string, string>} Where the focus goes after a call. A repeated key must neither buy insurance nor shuffle. */
const FOCUS = { ready: 'deal', insurance_open: 'decline' };

/** @param {string} area */
export function addChip(area) {
  // The round that is on its way was dealt with the chips as they were.
  if (!state.isBusy) updateSeat({ bets: withChip(state.seat.bets, area, state.seat.chip) });
}

/**
 * @param {'rounds' | 'insurance'} step
 * @param {object} body
 */
async function play(step, body) {
  setShoe(await call('POST', `casino/shoes/${state.shoe?.id}/${step}`, body, { version: state.shoe?.version }));
  notify('');
  byId(FOCUS[state.shoe?.status ?? ''] ?? 'casino-table').focus({ preventScroll: true });
  byId('deal-view').scrollIntoView({ block: 'nearest' });
}

export const deal = () => attempt(async () => {
  // A saved shoe that could not be read is shown first: it may be in the middle of a round.
  if (!state.shoe && state.seat.id) return resume().then(() => notify(''));
  if (!state.shoe) await beginShoe();
  await play('rounds', { bets: state.seat.bets, offer_insurance: state.seat.insurance });
});

export const decline = () => attempt(() => play('insurance', {}));

export function insure() {
  const round = openRoundOf(state.shoe);
  const bet = round?.bets[round.insurance_offers[0].side] ?? 0;
  const stake = Number(find('stake', HTMLInputElement).value.replace(/^\s*\$/, ''));
  if (Number.isInteger(stake) && stake >= 1 && stake <= bet) attempt(() => play('insurance', { stake }));
  else setError('stake', `Give whole dollars from $1 to ${dollars(bet)}, or tap No insurance.`);
}
