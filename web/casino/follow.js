/**
 * @file Following a real shoe. Cards come faster than answers do, so taps wait in a queue that a
 * reload keeps, and go to the service one at a time.
 */

/** @import { Problem } from '../common/api.js' */
/** @import { Tap } from './keypad.js' */

import { asProblem, call } from '../common/api.js';
import { callFor, describeTaps, endsWith } from './keypad.js';
import { attemptWhenIdle, beginShoe, resume, setShoe, showProblem, state, update, updateSeat } from './shoe.js';

/** These statuses refuse a tap for good. After any other failure it stays in the queue, to be sent again. */
const REFUSALS = [404, 409, 412, 422];

/** @type {Record<string, string>} */
const REASONS = {
  round_open: 'This round has cards already. Tap the rest, or undo them first.',
  insurance_open: 'This round has cards already. Tap the rest, or undo them first.',
  not_found: 'That shoe has expired.',
};

async function sendFirst() {
  const { seat: { id, taps: [tap], sentAt }, shoe } = state;
  // A tap that is sent again goes with the version that it first had, so it cannot count twice.
  const version = sentAt ?? shoe?.version ?? 0;
  const [step, body] = callFor(tap);
  updateSeat({ sentAt: version });
  const next = await call('POST', `casino/shoes/${id}/${step}`, body, { version }).catch((error) => {
    const { shoe: current } = asProblem(error);
    if (sentAt !== undefined && current?.version === version + 1 && endsWith(current, tap)) return current;
    throw error;
  });
  updateSeat({ taps: state.seat.taps.slice(1), sentAt: undefined });
  setShoe(next);
}

/**
 * The taps after a refused one would land in the wrong hands, so they are dropped too.
 * @param {Problem} problem
 */
function dropTaps(problem) {
  const reason = problem.status === 412 ? 'This shoe had moved on in another tab.' : REASONS[problem.code] ?? problem.message;
  const tapFault = `Not recorded: ${describeTaps(state.seat.taps)}. ${reason}`;
  updateSeat({ taps: [], sentAt: undefined });
  update({ tapFault });
  if (problem.shoe) setShoe(problem.shoe);
  else if (!state.shoe || problem.isGone) showProblem(problem);
}

export const sendTaps = () => attemptWhenIdle(async () => {
  if (state.seat.taps.length === 0) return;
  update({ tapFault: '' });
  try {
    if (!state.shoe) await (state.seat.id ? resume() : beginShoe());
    while (state.seat.taps.length > 0) await sendFirst();
  } catch (error) {
    const problem = asProblem(error);
    if (REFUSALS.includes(problem.status)) dropTaps(problem);
    else update({ tapFault: problem.message });
  }
});

/** @param {Tap} tap */
export function enter(tap) {
  const { seat: { id, taps, sentAt }, isBusy } = state;
  const isLastUnsent = taps.length > (sentAt === undefined ? 0 : 1) && taps.at(-1) !== 'undo';
  if (tap !== 'undo' || (id && !isLastUnsent)) updateSeat({ taps: [...taps, tap] });
  else updateSeat({ taps: taps.slice(0, -1) });
  // Taps that come while the queue is being sent are picked up by that same run.
  if (!isBusy || taps.length === 0) sendTaps();
  if (state.seat.taps.length === 0) update({ tapFault: '' });
}
