/** @file What each of the player's actions makes of the state. */

/** @import { Session } from '../common/replies.js' */
/** @import { Doubt } from './doubts.js' */
/** @import { InputName, Inputs } from './inputs.js' */
/** @import { State, Step } from './state.js' */

import { ALL_INPUTS, BLANK, EDGEWORK, INPUTS_OF, correctionFor, fieldsOf, inputsFrom, missingFrom, pick } from './inputs.js';
import { fieldsIn } from './link.js';
import { EMPTY, withoutAnswers, isSame, knownInputs, phaseOf } from './state.js';

/** How many games Last game can bring back. */
const GAMES_PUT_ASIDE = 3;

/**
 * The inputs in which the form differs from a session.
 * @param {Inputs} inputs
 * @param {Session} session
 */
export const differing = (inputs, session) =>
  Object.keys(correctionFor(inputs, session)).flatMap((field) => INPUTS_OF[field]);

/**
 * Changes the inputs, and drops the pasted line and the doubts that were about their old values.
 * @param {State} state
 * @param {Inputs} inputs
 * @returns {State}
 */
export function withInputs(state, inputs) {
  const changed = ALL_INPUTS.filter((name) => !isSame(inputs[name], state.inputs[name]));
  const isOutdated = (/** @type {InputName[]} */ names) => names.some((name) => changed.includes(name));
  return {
    ...state,
    inputs,
    paste: state.paste?.status === 'read' && isOutdated([...EDGEWORK, ...state.paste.gave]) ? null : state.paste,
    doubts: state.doubts.filter(({ about }) => !isOutdated(about)),
  };
}

/**
 * Turns the inputs that a session suspects into doubts, so that the warning outlives the session.
 * @param {Session} session
 * @param {InputName[]} kept The inputs that the game goes on with.
 * @returns {Doubt[]}
 */
export function doubtsOf({ suspects }, kept) {
  const open = suspects.filter(({ field }) => INPUTS_OF[field]?.some((name) => kept.includes(name)));
  if (open.length === 0) return [];
  const detail = `Earlier rounds put these inputs in doubt. ${open.map((suspect) => suspect.detail).join(' ')}`;
  return [{ about: open.flatMap(({ field }) => INPUTS_OF[field]), detail }];
}

/** @param {State} state */
const isWhole = ({ game, inputs }) => !!game || missingFrom(inputs, null).length === 0;

/**
 * A state as it is put aside, or nothing if it is blank.
 * @param {State} state
 * @returns {State[]}
 */
const asPutAside = (state) => (state.game || state.paste || !isSame(state.inputs, BLANK) ? [{ ...withoutAnswers(state), notice: null, putAside: [] }] : []);

/**
 * Begins again, and keeps what was on show for `goBack`. A half-filled form goes behind the games,
 * and is kept only until the next new start.
 * @param {State} state
 * @param {Partial<State>} kept
 * @returns {State}
 */
function startOver(state, kept) {
  const [current] = asPutAside(state);
  const games = state.putAside.filter(isWhole);
  const putAside = !current ? state.putAside : isWhole(current) ? [current, ...games].slice(0, GAMES_PUT_ASIDE) : [...games, current];
  return { ...EMPTY, mode: state.mode, putAside, ...kept };
}

/** @param {State} state */
export const newBomb = (state) => startOver(state, {});

/**
 * A new game, with only what the player has given since the last bet. The last one is put aside as it was.
 * @param {State} state
 */
export function anotherBomb(state) {
  const { inputs, paste, doubts, game } = state;
  const known = knownInputs(state) ?? BLANK;
  const [before, now] = [known, inputs].map(fieldsOf);
  const changed = Object.keys(INPUTS_OF).filter((field) => before[field] !== now[field]).flatMap((field) => INPUTS_OF[field]);
  const last = { ...state, inputs: known, paste: null, doubts: [], game: game && { ...game, edited: [] } };
  return startOver(last, { inputs: { ...BLANK, ...pick(inputs, [...changed, ...paste?.gave ?? []]) }, paste, doubts: doubts.filter(({ words }) => words) });
}

/**
 * The player says that a very different serial number is a correction, and not another bomb.
 * @param {State} state
 * @returns {State}
 */
export const keepBomb = (state) =>
  ({ ...state, lastSolved: null, game: state.game && { ...state.game, firstSerial: fieldsOf(state.inputs).serial } });

/**
 * @param {State} state
 * @returns {State}
 */
export function sameBomb(state) {
  const session = state.game?.session;
  const inputs = { ...BLANK, ...pick(state.inputs, EDGEWORK) };
  return startOver(state, {
    inputs,
    lastSolved: inputs,
    doubts: state.doubts,
    sameBomb: session ? { id: session.id, doubts: doubtsOf(session, EDGEWORK) } : null,
  });
}

/**
 * Brings back the first game that was put aside. The one on show goes behind the others, so none is lost.
 * @param {State} state
 * @returns {State}
 */
export function goBack(state) {
  const [last, ...others] = state.putAside;
  return last ? { ...last, putAside: [...others, ...asPutAside(state)] } : state;
}

/**
 * @param {State} state
 * @param {string} query
 */
export const followLink = (state, query) => startOver(state, { mode: 'tap', link: { text: query, status: 'unread', fields: fieldsIn(query).fields } });

/**
 * Opening a link again returns to the game that it began, since the link's own bet may be several rounds old.
 * @param {State} state
 * @param {string} query
 * @returns {State}
 */
export function openLink(state, query) {
  const isOwnGame = state.link?.text === query && (state.game || state.step) && state.game?.session?.status !== 'disarmed';
  if (isOwnGame) return { ...state, notice: { text: 'This is the game that you began from this link.', offer: 'restart-link' } };
  // A link that is reloaded before its first round stays as it stands, with any choices made in it.
  return state.link?.text === query && !state.game ? state : followLink(state, query);
}

/**
 * @param {State} state
 * @param {Partial<Inputs>} change
 * @returns {State}
 */
export function edit(state, change) {
  const session = state.game?.session;
  if (session?.status === 'disarmed') {
    // A disarmed module has nothing left to correct. This is the next one, which has its own placard and deck.
    const placard = 'min' in change ? { max: '' } : 'max' in change && { min: state.inputs.min };
    return edit(sameBomb(state), { ...change, ...placard });
  }
  const next = withInputs(state, { ...state.inputs, ...change });
  if (next.paste?.status === 'unread') next.paste = { ...next.paste, tapped: { ...next.paste.tapped, ...change } };
  const { game } = state;
  if (!game) return { ...next, link: null, failure: null, notice: null };
  const edited = session && game.status === 'current'
    ? differing(next.inputs, session)
    : ALL_INPUTS.filter((name) => name in change || game.edited.includes(name));
  return { ...next, game: { ...game, edited }, failure: null, notice: null };
}

/**
 * New text clears at once every input that the old text set, so that no bet mixes two lines.
 * @param {State} state
 * @param {string} text
 * @returns {State}
 */
export function pasteText(state, text) {
  if (state.game?.session?.status === 'disarmed') return pasteText(sameBomb(state), text);
  const replaced = [...EDGEWORK, ...state.paste?.gave ?? []];
  const cleared = edit(state, pick(BLANK, replaced));
  // A doubt with an empty `about` concerns a word among the ports, and the ports have just been cleared.
  const doubts = cleared.doubts.filter(({ about, words }) => words?.source !== 'paste' && about.length > 0 && !about.some((name) => replaced.includes(name)));
  return { ...cleared, doubts, paste: text.trim() ? { text, status: 'unread', gave: [] } : null };
}

/**
 * @param {State} state
 * @returns {State}
 */
export function discardEdit(state) {
  const { game } = state;
  if (!game?.session) return state;
  // The edit may have been saved although its answer was lost, and then it has to be reverted.
  const edited = game.status === 'current' ? [] : game.edited;
  const restored = withInputs(state, inputsFrom(game.session));
  return { ...restored, doubts: restored.doubts.filter(({ isRefusal }) => !isRefusal), paste: null, game: { ...game, edited }, failure: null };
}

/**
 * Queues a step to be sent. It is ignored unless an answer is on screen, or it replaces a step that was refused.
 * @param {State} state
 * @param {Omit<Step, 'tries'>} step
 * @returns {State}
 */
export function report(state, step) {
  const isReplacing = state.step && state.failure?.isRefusal;
  if (!isReplacing && phaseOf(state).kind !== 'answered') return state;
  return { ...state, step: { ...step, tries: 0 }, failure: null, notice: null };
}

/**
 * @param {State} state
 * @returns {State}
 */
export const withdrawStep = (state) => ({ ...state, step: null, failure: null });

/**
 * @param {State} state
 * @returns {State}
 */
export const tryAgain = (state) => ({ ...state, failure: null });
