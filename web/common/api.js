/** @file Calls to the service. Paths are relative, so a proxy may mount it under a prefix. */

/** @import { FieldNote, Session, Shoe } from './replies.js' */

import { askForToken, currentToken } from './token.js';
import { withoutFieldNames } from './words.js';

const TIMEOUT_MS = 10_000;

/** How long a call waits for more typing. */
export const TYPING_PAUSE_MS = 300;

/** The service limits requests per second, so a second's wait is enough. */
const RATE_LIMIT_WAIT_MS = 1000;

/** @type {Record<string, string>} These replace the error messages that the service writes for programmers. */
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
    const faults = errors.map((error) => ({ ...error, detail: withoutFieldNames(error.detail) }));
    const said = faults.map((fault) => fault.detail).join(' ') || withoutFieldNames(detail ?? '');
    super(FOR_PLAYERS[code] ?? (said || `The service gave an unexpected answer (${status}). Try again.`));
    this.status = status;
    this.code = code;
    this.errors = faults;
    this.session = session;
    this.shoe = shoe;
    this.isRefusal = status === 422;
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
 * @typedef {object} CallOptions
 * @property {number} [version] The version of the session or shoe on screen, sent as `If-Match`.
 * @property {string} [key] An idempotency key from `newKey`, so that a retry creates no second session or shoe.
 * @property {number} [timeoutMs]
 */

/** Makes an idempotency key. `crypto.randomUUID` is missing on plain http from a LAN address. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).reduce((key, word) => key + word.toString(16).padStart(8, '0'), '');

/**
 * Asks for a token if one is wanted, and waits out a rate limit once. Neither refusal changes
 * anything, so sending a write again is safe.
 * @param {string} method
 * @param {string} path After `/v1/`.
 * @param {object | string} [body] Text goes as it is, and anything else as JSON.
 * @param {CallOptions} options
 * @returns {Promise<any>}
 */
export async function call(method, path, body, options = {}) {
  let waited = false;
  for (;;) {
    const token = currentToken();
    const { status, reply } = await send(method, path, body, options);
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
 * @param {object | string | undefined} body
 * @param {CallOptions} options
 */
async function send(method, path, body, { version, key, timeoutMs = TIMEOUT_MS }) {
  const headers = new Headers({ Accept: 'application/json' });
  if (typeof body === 'object') headers.set('Content-Type', 'application/json');
  if (version !== undefined) headers.set('If-Match', `"${version}"`);
  if (key) headers.set('Idempotency-Key', key);
  if (currentToken()) headers.set('Authorization', `Bearer ${currentToken()}`);
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(`v1/${path}`, { method, headers, body: text, signal });
    // A proxy's error page is not JSON.
    return { status: response.status, reply: await response.json().catch(() => null) };
  } catch {
    throw new Problem(0, { detail: 'The service did not answer. Check the connection, then try again.' });
  }
}
