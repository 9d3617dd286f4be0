/** @file The Casino tab's game: bets, one shoe, and insurance. */

/** @import { Problem } from './api.js' */
/** @import { Area, Bets, Shoe } from './replies.js' */

import { asProblem, call } from './api.js';
import { drawOdds, drawShoe } from './casino-view.js';
import { byId, find, radio, setError, setNotice } from './dom.js';
import { CHIPS, chip, layFelt } from './felt.js';
import { alone, onStep } from './gate.js';
import { load, save } from './storage.js';

/** The API's fields that have a place for their errors. */
const FIELDS = ['bets', 'stake', 'decks', 'seed'];

const offerInsurance = find('offer-insurance', HTMLInputElement);
const drawBets = layFelt(byId('casino-felt'), addChip);

/** @type {{id?: string, bets: Bets, chip: number, insurance: boolean}} What a reload keeps. */
const seat = { bets: {}, chip: 25, insurance: true, ...load('casino') };

/** @type {Shoe | null} */
let shoe = null;

let isOpen = false;

/** @param {string} id */
const typed = (id) => find(id, HTMLInputElement).value.trim();

/** @param {Bets} bets */
function setBets(bets) {
  seat.bets = bets;
  drawBets(bets);
  save('casino', seat);
}

/** @param {Area} area */
function addChip(area) {
  const bets = { ...seat.bets, [area]: (seat.bets[area] ?? 0) + seat.chip };
  // Nobody may back both sides.
  if (area === 'player') delete bets.banker;
  if (area === 'banker') delete bets.player;
  setBets(bets);
}

/** @param {Shoe | null} next */
function setShoe(next) {
  shoe = next;
  seat.id = next?.id;
  drawShoe(next);
  setBets(next?.last_round?.status === 'needs_card' ? next.last_round.bets : seat.bets);
}

/** @param {Problem | null} problem */
function showProblem(problem) {
  for (const field of FIELDS) setError(field, problem?.about(field) ?? '');
  const isPlaced = FIELDS.some((field) => problem?.about(field));
  setNotice('casino-notice', isPlaced ? '' : problem?.message ?? '');
  if (problem?.shoe) {
    setShoe(problem.shoe);
    setNotice('casino-notice', 'This shoe had already moved on. This is where it stands.');
  } else if (problem?.isGone) {
    setShoe(null);
    drawOdds(null);
    setNotice('casino-notice', 'That shoe has expired. Deal starts a new one.');
  }
  if (problem && !isPlaced) byId('casino-notice').scrollIntoView({ block: 'nearest' });
}

/** @param {() => Promise<void>} work */
const attempt = (work) => alone(async () => {
  try {
    await work();
    showProblem(null);
  } catch (error) {
    showProblem(asProblem(error));
  }
});

async function shuffle() {
  setShoe(await call('POST', 'casino/shoes', { decks: typed('decks'), seed: typed('seed') }));
}

/**
 * @param {'rounds' | 'insurance'} step
 * @param {object} body
 */
async function play(step, body) {
  setShoe(await call('POST', `casino/shoes/${shoe?.id}/${step}`, body, shoe?.version));
  // The button that was pressed may be gone now. Declining is the safe thing for a repeated key.
  byId(shoe?.status === 'insurance_open' ? 'decline' : 'deal').focus({ preventScroll: true });
  byId('deal-view').scrollIntoView({ block: 'nearest' });
}

async function resume() {
  if (seat.id) setShoe(await call('GET', `casino/shoes/${seat.id}`));
  else drawOdds(await call('POST', 'casino/odds'));
}

async function deal() {
  // A saved shoe that could not be read is shown first: it may be in the middle of a round.
  if (!shoe && seat.id) return resume();
  if (shoe?.status === 'finished') return shuffle();
  if (!shoe) await shuffle();
  await play('rounds', { bets: seat.bets, offer_insurance: seat.insurance });
}

/** Called whenever the tab is shown. Nothing is asked of the service before that. */
export function openCasino() {
  if (isOpen) return;
  isOpen = true;
  drawShoe(null);
  drawBets(seat.bets);
  attempt(resume);
}

byId('chips').append(...CHIPS.map((value) => radio('chip', String(value), chip(value))));
for (const choice of byId('chips').querySelectorAll('input')) {
  choice.checked = Number(choice.value) === seat.chip;
  choice.addEventListener('change', () => {
    seat.chip = Number(choice.value);
    save('casino', seat);
  });
}
offerInsurance.checked = seat.insurance;
offerInsurance.addEventListener('change', () => {
  seat.insurance = offerInsurance.checked;
  save('casino', seat);
});
byId('clear-bets').addEventListener('click', () => setBets({}));
onStep('deal', () => attempt(deal));
onStep('shoe-form', () => attempt(async () => {
  await shuffle();
  scrollTo(0, 0);
}));
onStep('decline', () => attempt(() => play('insurance', {})));
onStep('insurance', () => {
  // The service takes no stake as "no insurance", which is not what this button says.
  if (/^0*$/.test(typed('stake'))) setError('stake', 'Give a stake, or tap No insurance.');
  else attempt(() => play('insurance', { stake: typed('stake') }));
});
