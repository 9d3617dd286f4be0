/** @file What each of the service's answers, and each failure, makes of the state. */

/** @import { Problem } from '../common/api.js' */
/** @import { HistoryEntry, Session } from '../common/replies.js' */
/** @import { InputName, Inputs } from './inputs.js' */
/** @import { ParsedText } from './reading.js' */
/** @import { DueRequest, State, Step } from './state.js' */

import { anotherBomb, differing, doubtsOf, edit, withInputs } from './actions.js';
import { describeEntry } from './history.js';
import { ALL_INPUTS, describe, inputsFrom, pick } from './inputs.js';
import { fieldsIn } from './link.js';
import { isSame, seemsAnotherBomb } from './state.js';

const MOVED_ON = 'This game had already moved on, in another tab or by an earlier tap. This is where it stands.';

/**
 * Takes a session as the truth, and makes the form say what it does.
 * @param {State} state
 * @param {Session} session
 * @param {InputName[]} kept The edited inputs that the session does not have yet, which stay in the form.
 * @returns {State}
 */
function adopt(state, session, kept) {
  const inputs = { ...inputsFrom(session, state.inputs), ...pick(state.inputs, kept) };
  const firstSerial = state.game?.firstSerial || session.understood.serial;
  const edited = differing(inputs, session);
  return { ...withInputs(state, inputs), game: { id: session.id, session, status: 'current', edited, firstSerial }, lastSolved: null, sameBomb: null };
}

/**
 * Takes a session that may have changed without this page knowing, and tells the player if its history did.
 * @param {State} state
 * @param {Session} session
 * @returns {State}
 */
function catchUp(state, session) {
  const played = (/** @type {Session} */ { history }) => history.filter(({ kind }) => kind !== 'correction');
  const before = state.game?.session;
  const next = adopt(state, session, state.game?.edited ?? []);
  return before && !isSame(played(before), played(session)) ? { ...next, notice: { text: MOVED_ON } } : next;
}

/**
 * @param {State} state
 * @param {Session} session
 * @returns {State}
 */
function confirmStep(state, session) {
  const next = { ...adopt(state, session, []), step: null };
  const undone = state.step?.kind === 'undo' && state.game?.session?.history.at(-1);
  if (!undone) return next;
  const restored = undone.kind === 'correction' && describe(next.inputs, differing(state.inputs, session));
  return { ...next, notice: { text: `Took back: ${describeEntry(undone)}.${restored ? ` It is ${restored} again.` : ''}` } };
}

/**
 * Whether the one change that a session has had is an earlier try of this step, whose answer was lost.
 * @param {Step} step
 * @param {Session} before
 * @param {Session} after
 */
function wasRecorded({ kind, label, tries }, before, after) {
  if (tries < 2 || after.version !== before.version + 1) return false;
  if (kind === 'undo') return after.history.length < before.history.length;
  const entry = after.history[before.history.length];
  return entry?.kind === kind && (kind === 'correction' || describeEntry(entry) === label);
}

/**
 * Prepares a round to be recorded after one that this page did not know of. If that changed the advice, the round was not bet as advised.
 * @param {Step} step
 * @param {Session} before
 * @param {Session} after
 * @returns {Step}
 */
function withoutStaleAdvice(step, before, after) {
  if (isSame(before.next?.bet, after.next?.bet)) return step;
  const body = { ...step.body, as_advised: undefined };
  return { ...step, body, label: describeEntry(/** @type {HistoryEntry} */ ({ kind: 'round', ...body })) };
}

/**
 * Carries on from the inputs alone, after the service has dropped the session.
 * @param {State} state
 * @returns {State}
 */
function expire(state) {
  const { game, step, inputs } = state;
  const session = game?.session;
  if (game && session?.status === 'disarmed') {
    const notice = step && { text: 'This game has expired, so it cannot be changed.' };
    return { ...state, game: { ...game, status: 'expired' }, step: null, notice };
  }
  // A spent deck cannot start a session, so the one that replaced it goes straight into the inputs.
  const deck = step?.kind === 'deck' && { color: String(step.body.color), solved: String(step.body.solved_at_deck_change), rounds: '' };
  return {
    // If the session was never loaded, the deck may have changed, so its color is asked for again.
    ...withInputs(state, { ...inputs, ...session ? deck : { color: '' } }),
    doubts: [...state.doubts, ...session ? doubtsOf(session, ALL_INPUTS) : []],
    game: null,
    link: null,
    // A pending round or correction is sent to the session that replaces the expired one.
    step: deck || step?.kind === 'undo' ? null : step,
    notice: { text: 'This game had expired, so it goes on from the inputs alone. Check them and the round, or start a new bomb.' },
  };
}

/**
 * @param {State} state
 * @param {ParsedText} read
 * @returns {State}
 */
function takeParsedText(state, { inputs, doubts, line }) {
  const edited = edit(state, inputs);
  return { ...edited, doubts: [...edited.doubts, ...doubts], paste: line ? { ...line, status: 'read' } : null };
}

/**
 * @param {State} state
 * @param {ParsedText} read
 * @returns {State}
 */
function takePaste(state, read) {
  const tapped = state.paste?.tapped ?? {};
  const next = takeParsedText(state, read);
  // With no round recorded there is nothing to lose, so another bomb's line needs no question.
  return edit(!next.game && seemsAnotherBomb(next) ? anotherBomb(next) : next, tapped);
}

/**
 * @param {State} state
 * @param {ParsedText} read
 * @returns {State}
 */
function takeLink(state, read) {
  const { link } = state;
  const foreign = fieldsIn(link?.text ?? '').foreign.map((name) => ({ about: ALL_INPUTS, detail: `The link’s "${name}" is no input, and was left out.` }));
  return { ...takeParsedText(state, { ...read, doubts: [...read.doubts, ...foreign] }), link: link && { ...link, status: 'read' }, mode: read.line ? 'paste' : 'tap' };
}

/**
 * @param {State} state
 * @param {DueRequest} request
 * @param {Inputs} sent The inputs when the request left.
 * @param {any} reply
 * @returns {State}
 */
export function answered(state, request, sent, reply) {
  switch (request.kind) {
    case 'link':
      return takeLink(state, reply);
    case 'paste':
      return takePaste(state, reply);
    case 'solve':
      return { ...state, solution: { fields: request.fields, reply }, lastSolved: sent };
    case 'create':
      // A browser tab that was opened meanwhile had the same step and key, and has sent it.
      if (state.step && reply.version > 1) return confirmStep(state, reply);
      // The new session copies the previous module's edgework, which the player may have corrected since.
      return adopt(state, reply, state.sameBomb ? ALL_INPUTS : []);
    case 'load':
      return catchUp(state, reply);
    case 'correct':
      return adopt(state, reply, ALL_INPUTS.filter((name) => !isSame(state.inputs[name], sent[name])));
    case 'step':
      return confirmStep(state, reply);
  }
}

/**
 * @param {State} state
 * @param {DueRequest} request
 * @param {Inputs} sent The inputs when the request left.
 * @param {Problem} problem
 * @returns {State}
 */
export function failed(state, request, sent, problem) {
  const { game, step, sameBomb } = state;
  if (sameBomb && request.kind === 'create' && (problem.isGone || problem.about('same_bomb_as'))) {
    return { ...state, sameBomb: null, doubts: [...state.doubts, ...sameBomb.doubts] };
  }
  if (problem.isGone && 'id' in request) return expire(state);
  if (problem.session && problem.status === 412 && !step) return catchUp(state, problem.session);
  if (problem.session && game?.session && step) {
    if (wasRecorded(step, game.session, problem.session)) return confirmStep(state, problem.session);
    const isStale = problem.status === 412;
    const text = `Not recorded: ${step.label}. ${isStale ? MOVED_ON : problem.message}`;
    const offer = isStale && step.kind === 'round' ? withoutStaleAdvice(step, game.session, problem.session) : undefined;
    return { ...adopt(state, problem.session, []), step: null, notice: { text, offer } };
  }
  // The failure of a correction says nothing of the edit that came after it.
  return request.kind === 'correct' && sent !== state.inputs ? state : { ...state, failure: problem };
}
