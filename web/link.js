/** @file Links, whose query is that of `GET /v1/solve`. The service does the reading. */

/** @import { Fields, Inputs } from './inputs.js' */
/** @import { FieldNote, Solution } from './replies.js' */

import { asProblem, call } from './api.js';
import { BLANK, inputsFrom, withStandIns } from './inputs.js';

const FIELDS = [
  'edgework', 'serial', 'ports', 'lit_indicators', 'limits', 'color', 'solved_at_deck_change',
  'rounds_played', 'cards_dealt', 'previous_card_index',
];

/** How to answer is the page's choice, and chat sites add their own marks to a link. */
const NOT_INPUTS = /^\s*(format|explain|fbclid|gclid|utm_\w+)\s*$/i;

/** The query of the page's address. Empty if it holds no inputs. */
export function linkedQuery() {
  const pairs = [...new URLSearchParams(location.search)];
  return new URLSearchParams(pairs.filter(([name, value]) => value && !NOT_INPUTS.test(name))).toString();
}

/** Takes the query off the address, so that a reload keeps what came after it. */
export function forgetQuery() {
  if (location.search) history.replaceState(null, '', location.pathname + location.hash);
}

/** @param {Fields | string} fields */
export function linkTo(fields) {
  const query = new URLSearchParams(fields).toString().replaceAll('%2C', ',');
  return `${location.origin}${location.pathname}?${query}`;
}

/**
 * @param {string} query
 * @returns {Fields} Its known fields, under the names that the service's errors use.
 */
function fieldsIn(query) {
  const bare = (/** @type {string} */ name) => name.toLowerCase().replace(/[^a-z]/g, '').replace('colour', 'color');
  /** @type {Fields} */
  const fields = {};
  for (const [typed, value] of new URLSearchParams(query)) {
    const name = FIELDS.find((known) => bare(known) === bare(typed));
    if (name) fields[name] = name in fields ? `${fields[name]}, ${value}` : value;
  }
  return fields;
}

/**
 * Pasted text stays pasted text, unless other fields add to it.
 * @param {Fields} fields
 * @returns {Inputs}
 */
function startFrom({ edgework = '', serial, ports, lit_indicators: lit }) {
  return { ...BLANK, edgework, mode: edgework && !serial && !ports && !lit ? 'paste' : 'tap' };
}

/**
 * @param {string} query
 * @returns {Promise<{inputs: Inputs, solution?: Solution, unused: string[]}>} Without a solution,
 *   the inputs are those that could be read, and `unused` says what is wrong with the others.
 */
export async function readLink(query) {
  const fields = fieldsIn(query);
  try {
    const solution = await call('GET', `solve?${query}`);
    return { inputs: inputsFrom(startFrom(fields), solution), solution, unused: [] };
  } catch (error) {
    const problem = asProblem(error);
    if (problem.status !== 422) throw problem;
    return salvage(fields, problem.errors);
  }
}

/**
 * @param {Fields} fields
 * @param {FieldNote[]} errors
 */
async function salvage(fields, errors) {
  const good = Object.fromEntries(
    Object.entries(fields).filter(([name]) => !errors.some(({ field }) => field === name)));
  /** @type {Solution} */
  const reading = await call('POST', 'solve', withStandIns(good));
  const inputs = inputsFrom(startFrom(fields), reading);
  if (!good.edgework && !good.serial) inputs.serial = fields.serial ?? '';
  if (!good.edgework && !good.ports) inputs.ports = null;
  if (!good.limits) inputs.min = inputs.max = '';
  if (!good.color) inputs.color = '';
  inputs.solved ||= fields.solved_at_deck_change ?? '';
  inputs.rounds = fields.rounds_played ?? '';

  // A field that is merely absent is no fault: the form asks for it.
  const faults = errors.filter(({ field }) => field in fields || !FIELDS.includes(field));
  const unused = faults.map(({ detail }) => detail);
  if (good.cards_dealt || good.previous_card_index) unused.push('Give the rounds played on this deck again.');
  if (inputs.mode === 'tap') {
    const aboutText = ['ignored_text', 'ambiguous_text', 'hidden_widget'];
    unused.push(...reading.warnings.filter(({ code }) => aboutText.includes(code)).map(({ detail }) => detail));
  }
  return { inputs, unused };
}
