/**
 * @file The Bomb tab's one state, and what follows from it: the request to send next, and what to
 * show. There is a bet only when no request is due, so it is always the bet for the form on show.
 *
 * Until the first round is reported, `/v1/solve` answers each edit and the service keeps nothing.
 * From then on a session holds the game, and an edit corrects it.
 */

/** @import { Problem } from '../common/api.js' */
/** @import { HistoryEntry, Outlook, Session, Solution } from '../common/replies.js' */
/** @import { Doubt } from './doubts.js' */
/** @import { Fields, InputName, Inputs } from './inputs.js' */

import { BLANK, correctionFor, faultsOf, fieldsOf, inputsFrom, isAnotherSerial, missingFrom } from './inputs.js';

/**
 * A pasted line. The service reads it once, into the inputs.
 * @typedef {object} Paste
 * @property {string} text
 * @property {'unread' | 'read'} status
 * @property {InputName[]} gave The inputs that the line set, which are cleared when it is replaced.
 * @property {Partial<Inputs>} [tapped] What was tapped while it was unread, and so overrides it.
 */

/**
 * @typedef {object} Link
 * @property {string} text Its query, as it came.
 * @property {'unread' | 'read'} status
 * @property {Fields} [fields] What the service reads: the query's fields, with any choices made in them.
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Session | null} session The service's last answer about it.
 * @property {'current' | 'unsure' | 'expired'} status It is unsure, and so must be fetched again, after a reload and once a write is sent.
 * @property {InputName[]} edited The inputs that were edited and are not yet saved in the session.
 * @property {string} firstSerial A serial number that is unlike this one may be another bomb's.
 */

/**
 * Something that the player reported. It is kept, through reloads too, until the service confirms
 * it or the player withdraws it.
 * @typedef {object} Step
 * @property {HistoryEntry['kind'] | 'undo'} kind
 * @property {Record<string, unknown>} body
 * @property {string} label
 * @property {string} key The idempotency key for creating the session, if this is the first step.
 * @property {number} tries
 */

/** @typedef {{text: string, offer?: 'restart-link' | Step}} Notice */

/**
 * @typedef {object} State
 * @property {Inputs} inputs
 * @property {string} mode `tap` or `paste`. It chooses a view of the inputs, and changes none.
 * @property {Paste | null} paste Null once a tap has changed something that it gave.
 * @property {Link | null} link
 * @property {Doubt[]} doubts
 * @property {Inputs | null} lastSolved The inputs of the last bet, while there is no game.
 * @property {Game | null} game
 * @property {{id: string, doubts: Doubt[]} | null} sameBomb The session of the previous module on this
 *   bomb, kept until this module has its own. The doubts are shown if that session has expired.
 * @property {Step | null} step
 * @property {{fields: Fields, reply: Solution} | null} solution
 * @property {Problem | null} failure Nothing is sent until the player acts again.
 * @property {Notice | null} notice
 * @property {State[]} putAside The games before this one, in the order that Last game brings them back.
 */

/**
 * @typedef {{kind: 'link' | 'paste' | 'solve', fields: Fields}
 *   | {kind: 'create', fields: Fields, key?: string}
 *   | {kind: 'load', id: string}
 *   | {kind: 'correct', id: string, version: number, fields: Fields}
 *   | {kind: 'step', id: string, version: number, step: Step['kind'], body: object}} DueRequest
 */

/**
 * What the answer panel shows: a bet, or the reason that there is none.
 * @typedef {{kind: 'answered', outlook: Outlook}
 *   | {kind: 'sending', step: Step}
 *   | {kind: 'unconfirmed', step: Step, problem: Problem}
 *   | {kind: 'failed', problem: Problem}
 *   | {kind: 'faulty', field: string, reason: string}
 *   | {kind: 'doubted' | 'another-bomb'}
 *   | {kind: 'incomplete', missing: string[]}
 *   | {kind: 'waiting'}} Phase
 */

/** @type {Readonly<State>} */
export const EMPTY = {
  inputs: BLANK,
  mode: 'tap',
  paste: null,
  link: null,
  doubts: [],
  lastSolved: null,
  game: null,
  sameBomb: null,
  step: null,
  solution: null,
  failure: null,
  notice: null,
  putAside: [],
};

/** @type {Record<string, string>} */
const TYPED_NAMES = { serial: 'Serial number', rounds_played: 'Rounds played', solved_at_deck_change: 'Modules solved' };

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The inputs of the bomb that the last bet was for.
 * @param {State} state
 */
export const knownInputs = ({ game, lastSolved }) => (game?.session ? inputsFrom(game.session) : lastSolved);

/**
 * Whether the form has the serial number of some other bomb than the last bet's.
 * @param {State} state
 */
export function seemsAnotherBomb(state) {
  const [known, serial] = [knownInputs(state), state.inputs].map((inputs) => (inputs && fieldsOf(inputs).serial) ?? '');
  return !!known && known !== serial && isAnotherSerial(state.game?.firstSerial || known, serial);
}

/**
 * @param {State} state
 * @returns {Phase | null} Why the inputs are not fit to send.
 */
function obstacle(state) {
  const { doubts, inputs, game } = state;
  if (seemsAnotherBomb(state)) return { kind: 'another-bomb' };
  if (doubts.some(({ isRefusal }) => isRefusal)) return { kind: 'doubted' };
  const missing = missingFrom(inputs, game?.session ?? null);
  if (missing.length > 0) return { kind: 'incomplete', missing };
  const [field, fault] = Object.entries(faultsOf(inputs))[0] ?? [];
  return field ? { kind: 'faulty', field, reason: `${TYPED_NAMES[field]}: ${fault.toLowerCase().replace(/\.?$/, '.')}` } : null;
}

/**
 * @param {State} state
 * @returns {DueRequest | null}
 */
export function nextRequest(state) {
  const { link, paste, inputs, game, sameBomb, step, solution } = state;
  if (link?.status === 'unread') return { kind: 'link', fields: link.fields ?? {} };
  if (paste?.status === 'unread') return { kind: 'paste', fields: { text: paste.text } };
  if (game) return requestInGame(state, game);
  if (obstacle(state)) return null;
  const fields = fieldsOf(inputs);
  if (step) return { kind: 'create', fields, key: step.key };
  if (sameBomb) {
    const table = fieldsOf({ ...inputs, serial: '', ports: null, bob: '' });
    return { kind: 'create', fields: { same_bomb_as: sameBomb.id, ...table } };
  }
  return isSame(solution?.fields, fields) ? null : { kind: 'solve', fields };
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {DueRequest | null}
 */
function requestInGame(state, { id, session, status }) {
  if (status === 'expired') return null;
  // A step is sent with the version that the player saw, so sending it again cannot count it twice.
  if (session && state.step) return { kind: 'step', id, version: session.version, step: state.step.kind, body: state.step.body };
  if (!session || status === 'unsure') return { kind: 'load', id };
  if (obstacle(state)) return null;
  const fields = correctionFor(state.inputs, session);
  return Object.keys(fields).length > 0 ? { kind: 'correct', id, version: session.version, fields } : null;
}

/**
 * @param {State} state
 * @returns {Phase}
 */
export function phaseOf(state) {
  const { step, failure, game, solution } = state;
  if (step) return failure ? { kind: 'unconfirmed', step, problem: failure } : { kind: 'sending', step };
  if (failure) return { kind: 'failed', problem: failure };
  if (nextRequest(state)) return { kind: 'waiting' };
  const outlook = game ? game.session : solution && outlookOf(solution.reply);
  return obstacle(state) ?? (outlook ? { kind: 'answered', outlook } : { kind: 'waiting' });
}

/**
 * @param {Solution} solution
 * @returns {Outlook}
 */
function outlookOf(solution) {
  const { understood, warnings } = solution;
  const deck = { color: understood.color, rounds_played: understood.rounds_played ?? 0 };
  return { status: 'ready', understood, warnings, deck, next: solution, suspects: [], history: [] };
}

/**
 * The state as it is saved for later. The service's answers may be stale by then, so they are asked for again.
 * @param {State} state
 * @returns {State}
 */
export function withoutAnswers(state) {
  const { game } = state;
  return { ...state, game: game?.status === 'current' ? { ...game, status: 'unsure' } : game, solution: null, failure: null };
}
