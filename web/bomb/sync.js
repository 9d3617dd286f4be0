/** @file Sends whatever request the state calls for, one at a time, until none is due. */

/** @import { DueRequest, State } from './state.js' */

import { asProblem, call } from '../common/api.js';
import { answered, failed } from './outcomes.js';
import { readFields } from './reading.js';
import { isSame, nextRequest } from './state.js';

const PATHS = { round: '/rounds', deck: '/decks', undo: '/undo', correction: '' };

/** @param {DueRequest} request */
function send(request) {
  switch (request.kind) {
    case 'link':
    case 'paste':
      return readFields(request.fields);
    case 'solve':
      return call('POST', 'solve', request.fields);
    case 'create':
      return call('POST', 'sessions', request.fields, { key: request.key });
    case 'load':
      return call('GET', `sessions/${request.id}`);
    case 'correct':
      return call('PATCH', `sessions/${request.id}`, request.fields, { version: request.version });
    case 'step':
      return call(request.step === 'correction' ? 'PATCH' : 'POST', `sessions/${request.id}${PATHS[request.step]}`, request.body, { version: request.version });
  }
}

/**
 * A correction is waited for even when the form has moved on: the next one needs its version.
 * @param {DueRequest} request
 * @param {State} state
 */
const isWanted = (request, state) =>
  (request.kind === 'correct' ? state.game?.id === request.id : isSame(request, nextRequest(state)));

/**
 * Once a write is sent, the page's copy of the session may be out of date until the answer comes.
 * @param {State} state
 * @param {DueRequest} request
 * @returns {State}
 */
function withWriteSent(state, request) {
  const { game, step } = state;
  if (!game || !('version' in request)) return state;
  return { ...state, game: { ...game, status: 'unsure' }, step: step && { ...step, tries: step.tries + 1 } };
}

/**
 * @param {State} state To start from.
 * @param {(state: State) => void} onChange
 * @returns {(change: (state: State) => State, pauseMs?: number) => void} The one way to change the
 *   state. A pause holds the next request back, for more typing or tapping.
 */
export function keepInSync(state, onChange) {
  /** @type {DueRequest | null} The request in flight. An answer to any other is dropped. */
  let awaited = null;
  let pause = 0;

  /** @param {State} next */
  function set(next) {
    state = next;
    if (awaited && !isWanted(awaited, state)) awaited = null;
    onChange(state);
  }

  async function sendNext() {
    const request = awaited || pause || state.failure ? null : nextRequest(state);
    if (!request) return;
    const sent = state.inputs;
    awaited = request;
    set(withWriteSent(state, request));
    const outcome = await send(request).then(
      (reply) => () => answered(state, request, sent, reply),
      (error) => () => failed(state, request, sent, asProblem(error)));
    if (awaited !== request) return;
    awaited = null;
    set(outcome());
    sendNext();
  }

  return (change, pauseMs = 0) => {
    clearTimeout(pause);
    pause = pauseMs && setTimeout(() => {
      pause = 0;
      sendNext();
    }, pauseMs);
    set(change(state));
    sendNext();
  };
}
