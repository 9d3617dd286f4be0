/** @file Calls to the service. Paths are relative, so a proxy may mount it under a prefix. */

/** @import { FieldNote, Session, Shoe } from './replies.js' */

import { askForToken, currentToken } from './token.js';

const TIMEOUT_MS = 10_000;

/** The service's limit is a rate for each second. */
const RATE_LIMIT_WAIT_MS = 1000;

/** @type {Record<string, string>} Where the service's own words are meant for a programmer. */
const FOR_PLAYERS = {
  unauthorized: 'This service needs a token. Try again to enter one.',
  rate_limited: 'The service is getting too many requests. Wait a moment, then try again.',
  store_unavailable: 'The service cannot reach its saved games just now. Nothing changed: try again.',
  store_full: 'The service has no room for another game just now. Try again later.',
  outcome_unknown: 'The service may not have saved that. Try again: it will not count twice.',
};

/** A call that failed, with a message fit for the player. */
export class Problem extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {{code?: string, detail?: string, errors?: FieldNote[], session?: Session, shoe?: Shoe}} body
   */
  constructor(status, { code = '', detail, errors = [], session, shoe }) {
    super(FOR_PLAYERS[code] ?? detail ?? `The service gave an unexpected answer (${status}). Try again.`);
    this.status = status;
    this.errors = errors;
    this.session = session;
    this.shoe = shoe;
    this.isGone = code === 'not_found';
  }

  /** @param {string} field */
  about(field) {
    return this.errors.filter((error) => error.field === field).map((error) => error.detail).join(' ');
  }
}

/**
 * For a `catch`: anything but a failed call is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * Asks for a token if one is wanted, and waits out a rate limit once. Neither refusal changes
 * anything, so sending a write again is safe.
 * @param {string} method
 * @param {string} path After `/v1/`.
 * @param {object} [body]
 * @param {number} [version] Of the session or shoe that the player is looking at.
 * @returns {Promise<any>}
 */
export async function call(method, path, body, version) {
  let waited = false;
  for (;;) {
    const token = currentToken();
    const { status, reply } = await send(method, path, body, version);
    if (status < 300 && reply) return reply;
    if (status === 401 && (token !== currentToken() || await askForToken())) continue;
    if (status !== 429 || waited) throw new Problem(status, reply ?? {});
    await new Promise((resolve) => setTimeout(resolve, RATE_LIMIT_WAIT_MS));
    waited = true;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {number} [version]
 */
async function send(method, path, body, version) {
  const headers = new Headers({ Accept: 'application/json' });
  if (body) headers.set('Content-Type', 'application/json');
  if (version !== undefined) headers.set('If-Match', `"${version}"`);
  if (currentToken()) headers.set('Authorization', `Bearer ${currentToken()}`);
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`v1/${path}`, { method, headers, body: JSON.stringify(body), signal });
    // A proxy's error page is not JSON.
    return { status: response.status, reply: await response.json().catch(() => null) };
  } catch {
    throw new Problem(0, { detail: 'The service did not answer. Check the connection, then try again.' });
  }
}
