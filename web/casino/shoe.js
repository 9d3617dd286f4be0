/**
 * @file The Casino tab's state, and what its two ways of playing share: one shoe, and one call to
 * it at a time. A dealt shoe and a followed one each have a seat of their own.
 */

/** @import { Bets, Odds, Roads, Shoe, SideBet } from '../common/replies.js' */
/** @import { Tap } from './keypad.js' */
/** @import { ShoeOptions } from './options.js' */

import { Problem, asProblem, call, newKey } from '../common/api.js';
import { byId, revealError, setError } from '../common/dom.js';
import { load, save } from '../common/storage.js';
import { AREAS, counted, gain } from '../common/words.js';
import { USUAL_OPTIONS, faultsOf, houseFields, rulesOf } from './options.js';

/** The fields that have a place for their errors. */
const FIELDS = ['bets', 'stake', 'decks', 'seed', 'results', 'removed', 'tie_pays', 'pair_pays'];

/**
 * The player's place at a shoe, which a reload keeps.
 * @typedef {object} Seat
 * @property {string} [id]
 * @property {string} [lastId] The shoe that the one on the table replaced.
 * @property {Bets} bets
 * @property {number} chip
 * @property {boolean} insurance
 * @property {ShoeOptions} options
 * @property {Tap[]} taps Those that a followed shoe has yet to confirm, oldest first.
 * @property {number} [sentAt] The shoe's version when the first of them was sent.
 */

/** @param {boolean} isFollowing */
const seatKey = (isFollowing) => (isFollowing ? 'followed-shoe' : 'casino');

/** @param {boolean} isFollowing */
function stateOf(isFollowing) {
  const saved = load(seatKey(isFollowing));
  return {
    isFollowing,
    seat: /** @type {Seat} */ ({ bets: {}, chip: 25, insurance: true, taps: [], ...saved, options: { ...USUAL_OPTIONS, ...saved?.options } }),
    shoe: /** @type {Shoe | null} */ (null),
    /** A full shoe's odds, until there is a real one. */
    preview: /** @type {{options: ShoeOptions, odds: Odds} | null} */ (null),
    roads: /** @type {Roads | 'failed' | null} */ (null),
    notice: { text: '', offersLastShoe: false },
    /** Why a followed shoe did not take the last tap. */
    tapFault: '',
    isBusy: false,
  };
}

export let state = { ...stateOf(!!load('is-following')), sideBets: /** @type {SideBet[]} */ ([]) };

/** The idempotency key for the next shoe. It lasts until that shoe is confirmed, so that a retry makes no second one. */
let shoeKey = newKey();

/** This promise settles when the running call has ended. */
let running = Promise.resolve();

let draw = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** @param {Partial<typeof state>} change */
export function update(change) {
  state = { ...state, ...change };
  draw();
}

export const rules = () => state.shoe?.rules ?? rulesOf(state.seat.options);

/**
 * Chips on a side bet that the table does not have are taken off it for good.
 * @param {Partial<Seat>} change
 */
export function updateSeat(change) {
  const seat = { ...state.seat, ...change };
  const sideBets = state.shoe?.rules.side_bets ?? (seat.id ? Object.keys(seat.bets) : seat.options.side_bets);
  seat.bets = Object.fromEntries(Object.entries(seat.bets).filter(([area]) => [...AREAS, ...sideBets].includes(area)));
  save(seatKey(state.isFollowing), seat);
  update({ seat });
}

/** @param {Partial<ShoeOptions>} change */
export function setOptions(change) {
  shoeKey = newKey();
  for (const field of FIELDS) if (field in change) setError(field, '');
  updateSeat({ options: { ...state.seat.options, ...change } });
}

export async function loadRoads() {
  const { shoe } = state;
  const roads = shoe?.history.length ? await call('GET', `casino/shoes/${shoe.id}/roads`).catch((error) => asProblem(error) && 'failed') : null;
  if (isSameRounds(state.shoe, shoe)) update({ roads });
}

/**
 * @param {Shoe | null} one
 * @param {Shoe | null} other
 */
const isSameRounds = (one, other) => one?.id === other?.id && JSON.stringify(one?.history) === JSON.stringify(other?.history);

/** @param {Shoe | null} shoe */
export function setShoe(shoe) {
  const before = state.shoe;
  state = { ...state, shoe, roads: shoe?.id === before?.id ? state.roads : null };
  updateSeat({ id: shoe?.id });
  if (!isSameRounds(before, shoe) || state.roads === 'failed') loadRoads();
}

/** @param {string} text */
export function notify(text, offersLastShoe = false) {
  update({ notice: { text, offersLastShoe } });
  if (text) byId('casino-notice').scrollIntoView({ block: 'nearest' });
}

/** @param {Problem} problem */
export function showProblem(problem) {
  for (const field of FIELDS) setError(field, problem.about(field));
  if (problem.shoe) {
    setShoe(problem.shoe);
    notify('This shoe had already moved on. This is where it stands.');
  } else if (problem.isGone) {
    updateSeat({ taps: [], sentAt: undefined });
    setShoe(null);
    notify(`That shoe has expired. ${state.isFollowing ? 'The next tap' : 'Deal'} starts a new one.`);
    previewOdds();
  } else if (FIELDS.some((field) => problem.about(field))) {
    revealError(byId('casino'));
  } else {
    notify(problem.message);
  }
}

/**
 * Runs the work unless a call is running already, since each call needs the version that the last one gave.
 * @param {() => Promise<unknown>} work
 */
export function attempt(work) {
  if (state.isBusy) return;
  for (const field of FIELDS) setError(field, '');
  update({ isBusy: true });
  running = work().then(() => {}, (error) => showProblem(asProblem(error))).finally(() => update({ isBusy: false }));
}

/**
 * Waits for the running call to end, and then runs the work.
 * @param {() => Promise<unknown>} work
 */
export async function attemptWhenIdle(work) {
  while (state.isBusy) await running;
  attempt(work);
}

function checkedOptions() {
  const errors = faultsOf(state.seat.options);
  if (errors.length > 0) throw new Problem(422, { errors });
  return houseFields(state.seat.options);
}

export async function previewOdds() {
  const { options } = state.seat;
  try {
    const odds = await call('POST', 'casino/odds', checkedOptions());
    if (options !== state.seat.options) return;
    for (const field of FIELDS) setError(field, '');
    update({ preview: { options, odds } });
  } catch (error) {
    if (options === state.seat.options) showProblem(asProblem(error));
  }
}

export async function loadSideBets() {
  if (state.sideBets.length > 0) return;
  const reply = await call('GET', 'casino/side-bets').catch((error) => asProblem(error) && null);
  update({ sideBets: reply?.side_bets ?? [] });
}

export async function beginShoe() {
  const { seat: { id, options: { seed, results, removed } }, shoe: old, isFollowing } = state;
  const cards = isFollowing ? { tracked: true, results, removed } : { seed, show_seed: seed !== '' };
  const next = await call('POST', 'casino/shoes', { ...checkedOptions(), ...cards }, { key: shoeKey });
  // The earlier results and the burned cards belong to this shoe, and must not carry over to the next.
  setOptions({ results: '', removed: '' });
  // The Last shoe button skips a shoe that dealt nothing.
  if (id && (!old || old.last_round)) updateSeat({ lastId: id });
  setShoe(next);
  const stood = old && `${isFollowing ? 'had' : `stood at ${gain(old.net_cents)} after`} ${counted(old.history.length, 'round')}`;
  notify(old?.last_round ? `This is a new shoe. The last one ${stood}.` : '', !!old?.last_round);
}

export const resume = async () => setShoe(await call('GET', `casino/shoes/${state.seat.id}`));

/**
 * Takes the seat at a dealt shoe or at a followed one, as it was left.
 * @param {boolean} isFollowing
 */
export async function takeSeat(isFollowing) {
  save('is-following', isFollowing);
  shoeKey = newKey();
  update({ ...stateOf(isFollowing), isBusy: state.isBusy });
  if (state.seat.id) await resume();
  else previewOdds();
}
