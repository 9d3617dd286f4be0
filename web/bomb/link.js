/** @file Links, whose query is that of `GET /v1/solve`. */

/** @import { Fields, InputName } from './inputs.js' */
/** @import { State } from './state.js' */

import { EDGEWORK, INPUTS_OF, fieldsOf } from './inputs.js';

const FIELDS = [...Object.keys(INPUTS_OF), 'text', 'edgework', 'cards_dealt', 'previous_card_index'];

/** A longer link does not fit a chat message. */
const MAX_LINK_LENGTH = 1900;

/** These parameters are ignored: the API's output options, and the tracking parameters that chat sites add. */
const NOT_INPUTS = /^\s*(format|explain|\w*clid|igsh\w*|si|ref|utm_\w+)\s*$/i;

/** @type {[RegExp, InputName[]][]} */
const NAME_PATTERNS = [
  [/seri/i, ['serial']],
  [/^port/i, ['ports']],
  [/^lit|bob|indic/i, ['bob']],
  [/limit|^min|^max/i, ['min', 'max']],
  [/solv/i, ['solved']],
  [/round|card/i, ['rounds']],
  [/^col|deck/i, ['color']],
  [/edge/i, EDGEWORK],
];

/**
 * The inputs that a name in a link may have been meant for, whether or not it is a field.
 * @param {string} name
 */
export const inputsLike = (name) => NAME_PATTERNS.find(([pattern]) => pattern.test(name))?.[1];

/** The query of the page's address. Empty if it holds no inputs. */
export function linkedQuery() {
  const pairs = [...new URLSearchParams(location.search)].filter(([name, value]) => value && !NOT_INPUTS.test(name));
  const query = new URLSearchParams(pairs).toString();
  return Object.keys(fieldsIn(query).fields).length > 0 ? query : '';
}

/** Takes the query off the address, so that a reload keeps what came after it. */
export function forgetQuery() {
  if (location.search) history.replaceState(null, '', location.pathname + location.hash);
}

/**
 * A link to the inputs. Where a pasted line is in doubt it holds that line, so that whoever opens it
 * is warned too. It is empty if no link can carry the doubts.
 * @param {State} state
 */
export function linkTo({ inputs, paste, doubts }) {
  let fields = Object.entries(fieldsOf(inputs));
  if (doubts.length > 0) {
    if (!paste || doubts.some(({ words }) => words?.source !== 'paste')) return '';
    fields = [['text', paste.text], ...fields.filter(([field]) => ![...EDGEWORK, ...paste.gave].includes(INPUTS_OF[field][0]))];
  }
  const link = `${location.origin}${location.pathname}?${new URLSearchParams(fields).toString().replaceAll('%2C', ',')}`;
  return link.length <= MAX_LINK_LENGTH ? link : '';
}

/**
 * @param {string} query
 * @returns {{fields: Fields, foreign: string[]}} What is meant for the service, under the names that
 *   its errors use, and the names of the rest.
 */
export function fieldsIn(query) {
  const bare = (/** @type {string} */ name) => name.toLowerCase().replace(/[^a-z]/g, '').replace('colour', 'color');
  /** @type {Fields} */
  const fields = {};
  const foreign = [];
  for (const [typed, value] of new URLSearchParams(query)) {
    const name = FIELDS.find((known) => bare(known) === bare(typed)) ?? (inputsLike(typed) ? typed : '');
    if (!name) foreign.push(typed);
    else if (!(name in fields)) fields[name] = value;
    else if (name === 'ports' || fields[name] !== value) fields[name] += `, ${value}`;
  }
  return { fields, foreign };
}
