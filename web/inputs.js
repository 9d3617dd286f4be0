/** @file What the player has entered, and how it becomes a request. */

/** @import { Reading, Understood } from './replies.js' */

import { counted, dollars } from './words.js';

/**
 * Empty text means "not said".
 * @typedef {object} Inputs
 * @property {string} mode `tap` or `paste`: which of the two gives the edgework.
 * @property {string} edgework
 * @property {string} serial
 * @property {string[] | null} ports Null until the player taps a port or says that there are none.
 * @property {string} bob `lit` or `no`.
 * @property {string} min
 * @property {string} max
 * @property {string} color
 * @property {string} solved
 * @property {string} rounds
 */

/** @typedef {Record<string, string>} Fields A request's body, or a link's query. */

/** @type {Readonly<Inputs>} */
export const BLANK = {
  mode: 'tap', edgework: '', serial: '', ports: null, bob: '', min: '', max: '', color: '', solved: '', rounds: '',
};

export const COLORS = ['red', 'blue', 'green', 'silver'];

/** @type {Record<string, number[]>} The maximums that go with each minimum. */
export const PLACARDS = {
  5: [200, 300, 500, 1000, 1500, 2000, 2500, 3000, 5000],
  10: [300, 500, 1000, 1500, 2000, 2500, 3000, 5000, 10000],
  25: [1000, 1500, 2000, 2500, 3000, 5000, 10000, 15000, 20000, 25000],
  50: [1000, 2000, 3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000],
  100: [3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000, 100000, 150000],
};

/** Only the number of modded ports matters, so this one stands for them all. */
const MODDED = 'usb';

/** @type {Record<string, string>} */
export const PORT_NAMES = {
  dvi_d: 'DVI-D', parallel: 'Parallel', ps2: 'PS/2', rj45: 'RJ-45', serial: 'Serial', stereo_rca: 'RCA', [MODDED]: 'Modded',
};

/** @param {string} port */
export const counterOf = (port) => (port in PORT_NAMES ? port : MODDED);

/**
 * @param {string[] | null} ports
 * @param {string} counter
 */
export const countOf = (ports, counter) => ports?.filter((port) => counterOf(port) === counter).length ?? 0;

/** @param {Understood} understood */
const hasLitBob = (understood) => understood.lit_indicators.includes('BOB');

/**
 * The fields that the inputs give. One that is not yet whole is left out.
 * @param {Inputs} inputs
 * @returns {Fields}
 */
export function fieldsOf(inputs) {
  const serial = inputs.serial.trim();
  const edgework = inputs.mode === 'paste' ? { edgework: inputs.edgework.trim() } : {
    serial: serial.length >= 6 ? serial : '',
    ports: inputs.ports ? inputs.ports.join(',') || 'none' : '',
    lit_indicators: inputs.bob && (inputs.bob === 'lit' ? 'BOB' : 'none'),
  };
  return Object.fromEntries(Object.entries({
    ...edgework,
    limits: inputs.min && inputs.max && `${inputs.min}-${inputs.max}`,
    color: inputs.color,
    solved_at_deck_change: inputs.solved.trim(),
    rounds_played: inputs.rounds.trim(),
  }).filter(([, value]) => value));
}

/**
 * @param {Inputs} inputs
 * @returns {string[]} What is still needed, in words.
 */
export function missingFrom(inputs) {
  const fields = fieldsOf(inputs);
  const edgework = inputs.mode === 'paste' ? { edgework: 'edgework' } : {
    serial: inputs.serial.trim() ? 'the whole serial number' : 'serial number',
    ports: 'ports',
  };
  const needed = { ...edgework, limits: inputs.min ? 'maximum' : 'placard', color: 'deck color' };
  return Object.entries(needed).filter(([name]) => !fields[name]).map(([, words]) => words);
}

/**
 * Fills the gaps in a request, so that the service reads and checks the part that is there. The
 * bet that comes back means nothing. Where the deck stands is left out, since it cannot be
 * checked against a made-up deck.
 * @param {Fields} fields
 * @returns {Fields}
 */
export function withStandIns(fields) {
  /** @type {Fields} */
  const whole = { ...(fields.edgework ? {} : { serial: 'AA0AA0', ports: 'none' }), limits: '5-200', color: 'red', ...fields };
  for (const name of ['rounds_played', 'cards_dealt', 'previous_card_index']) delete whole[name];
  return whole;
}

/**
 * The tapped-in edgework that says what the service read.
 * @param {Reading} reading
 * @returns {Pick<Inputs, 'serial' | 'ports' | 'bob'>}
 */
export function edgeworkFrom({ understood, warnings }) {
  const { serial, ports, lit_indicators: lit } = understood;
  // An empty list is also what "not said" reads as. Only where BOB matters does a warning tell them apart.
  const unsure = warnings.some(({ code }) => ['indicators_not_given', 'bob_read_as_unlit'].includes(code));
  const said = !unsure && (lit.length > 0 || [8, 9].includes(ports.length));
  return { serial, ports, bob: hasLitBob(understood) ? 'lit' : said ? 'no' : '' };
}

/**
 * The inputs that say what the service read.
 * @param {Inputs} inputs As they were.
 * @param {Reading} reading
 * @returns {Inputs}
 */
export function inputsFrom(inputs, reading) {
  const { limits, color, solved_at_deck_change: solved, rounds_played: rounds } = reading.understood;
  const edgework = edgeworkFrom(reading);
  const keepsNo = inputs.bob === 'no' && ![8, 9].includes(reading.understood.ports.length);
  return {
    ...inputs,
    ...edgework,
    bob: edgework.bob || (keepsNo ? 'no' : ''),
    min: String(limits.min),
    max: String(limits.max),
    color,
    solved: String(solved ?? ''),
    rounds: String(rounds ?? ''),
  };
}

/**
 * All that matters of the edgework, in words.
 * @param {Pick<Inputs, 'serial' | 'ports' | 'bob'>} edgework
 */
export function describeEdgework({ serial, ports, bob }) {
  const names = Object.entries(PORT_NAMES).flatMap(([counter, name]) => {
    const count = countOf(ports, counter);
    return count === 0 ? [] : [count === 1 ? name : `${name} ×${count}`];
  });
  return [serial, names.join(', ') || 'no ports', bob === 'lit' ? 'lit BOB' : 'no lit BOB'].join(' · ');
}

/** @param {Reading} reading */
export function describe(reading) {
  const { limits, color, solved_at_deck_change: solved } = reading.understood;
  const deck = solved === undefined ? `${color} deck` : `${color} deck, since ${counted(solved, 'module')} solved`;
  return [describeEdgework(edgeworkFrom(reading)), `${dollars(limits.min)} - ${dollars(limits.max)}`, deck].join(' · ');
}
