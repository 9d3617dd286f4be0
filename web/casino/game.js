/** @file The Casino tab: joins the controls to a dealt shoe or a followed one, and draws each new state. */

import { TYPING_PAUSE_MS, asProblem, call } from '../common/api.js';
import { button, byId, fill, find, onPress, setText, setValue, show } from '../common/dom.js';
import { buildChips, drawBets, feltAreas } from '../common/felt.js';
import { counted } from '../common/words.js';
import { enter, sendTaps } from './follow.js';
import { buildKeypad, drawKeypad } from './keypad.js';
import { drawOdds } from './odds.js';
import { HOUSES, buildOptions, decksOf, describes, drawOptions, rulesOf } from './options.js';
import { addChip, deal, decline, insure } from './play.js';
import { drawRoads } from './roads.js';
import {
  attempt, attemptWhenIdle, beginShoe, loadRoads, loadSideBets, notify, onChange, previewOdds, rules, setOptions, setShoe, state, takeSeat, update, updateSeat,
} from './shoe.js';
import { drawShoe, factsOf, openRoundOf } from './table.js';

const offerInsurance = find('offer-insurance', HTMLInputElement);

function draw() {
  const { isFollowing, seat, shoe, preview, roads, notice, sideBets, tapFault, isBusy } = state;
  const mode = isFollowing ? 'follow' : 'play';
  setValue(byId('casino-mode'), 'casino-mode', mode);
  for (const part of byId('casino').querySelectorAll('[data-only]')) part.toggleAttribute('hidden', part.getAttribute('data-only') !== mode);
  drawShoe(shoe, isFollowing);
  drawKeypad(shoe, seat.taps, tapFault, sendTaps);
  drawOdds((shoe ?? preview)?.odds ?? null, shoe?.rules ?? rulesOf(preview?.options ?? seat.options), sideBets);
  drawRoads(roads, shoe?.history ?? []);
  drawOptions(seat.options, sideBets);
  fill('side-bets', rules().side_bets, (areas) => feltAreas(addChip, areas));
  drawBets(byId('casino-felt'), openRoundOf(shoe)?.bets ?? seat.bets);
  fill('casino-notice', notice, ({ text, offersLastShoe }) =>
    (offersLastShoe ? [text, button('Back to that shoe', backToLastShoe)] : text ? [text] : []));
  setValue(byId('chips'), 'chip', String(seat.chip));
  offerInsurance.checked = seat.insurance;
  setText('house', `Rules: ${HOUSES[rules().banker].name}`);
  setText('banker-note', `Banker: ${HOUSES[seat.options.banker].banker}`);
  setText('shoe-facts', shoe ? factsOf(shoe) : preview ? `From a full shoe of ${counted(decksOf(preview.options), 'deck')}.` : '');
  setText('options-note', shoe && !describes(seat.options, shoe) ? 'These options are for the next shoe.' : '');
  show('side-bets-missing', sideBets.length === 0);
  show('last-shoe', seat.lastId);
  byId('casino').setAttribute('aria-busy', String(isBusy));
}

/** @param {string} id What takes the focus. */
function resetView(id) {
  updateSeat({ taps: [], sentAt: undefined });
  update({ tapFault: '' });
  byId(id).focus({ preventScroll: true });
  scrollTo(0, 0);
}

const newShoe = () => attempt(async () => {
  await beginShoe();
  resetView(state.isFollowing ? 'casino-table' : 'deal');
});

const backToLastShoe = () => attempt(async () => {
  const last = await call('GET', `casino/shoes/${state.seat.lastId}`).catch((error) => {
    if (!asProblem(error).isGone) throw error;
  });
  updateSeat({ lastId: last ? state.seat.id : undefined });
  notify(last ? '' : 'That shoe has expired.');
  if (!last) return;
  setShoe(last);
  resetView('casino-table');
});

/** @param {boolean} isFollowing */
const sitDown = (isFollowing) => attemptWhenIdle(() => takeSeat(isFollowing).finally(() => state.seat.taps.length > 0 && void sendTaps()));

export function openCasino() {
  let pause = 0;
  onChange(draw);
  buildOptions((change) => {
    setOptions(change);
    clearTimeout(pause);
    if (!state.seat.id) pause = setTimeout(previewOdds, TYPING_PAUSE_MS);
  });
  buildKeypad(enter);
  byId('main-bets').append(...feltAreas(addChip));
  buildChips(byId('chips'), 'chip', (chip) => updateSeat({ chip }));
  byId('casino-mode').addEventListener('input', ({ target }) => sitDown(/** @type {HTMLInputElement} */ (target).value === 'follow'));
  for (const id of ['shoe-options', 'pays']) byId(id).addEventListener('toggle', loadSideBets);
  offerInsurance.addEventListener('change', () => updateSeat({ insurance: offerInsurance.checked }));
  onPress('clear-bets', () => updateSeat({ bets: {} }));
  onPress('deal', deal);
  onPress('decline', decline);
  onPress('insurance', insure);
  onPress('shoe-form', newShoe);
  onPress('reshuffle', newShoe);
  onPress('last-shoe', backToLastShoe);
  onPress('reload-roads', loadRoads);
  onPress('house', () => {
    find('shoe-options', HTMLDetailsElement).open = true;
    byId('banker').focus({ preventScroll: true });
    byId('shoe-options').scrollIntoView();
  });
  loadSideBets();
  sitDown(state.isFollowing);
}
