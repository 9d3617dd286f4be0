/** @file What the form holds, and how it compares with what the service holds. */

/** @import { Reading } from '../common/replies.js' */

import { PORT_NAMES, counted, placard, portList } from '../common/words.js';

/**
 * Empty text means "not said".
 * @typedef {object} Inputs
 * @property {string} serial
 * @property {string[] | null} ports Null until the player taps a port or says that there are none.
 * @property {string} bob `lit` or `no`.
 * @property {string} min
 * @property {string} max
 * @property {string} color
 * @property {string} solved
 * @property {string} rounds
 */

/** @typedef {keyof Inputs} InputName */

/** @typedef {Record<string, string>} Fields A request's body, or a link's query. */

/** @type {Readonly<Inputs>} */
export const BLANK = { serial: '', ports: null, bob: '', min: '', max: '', color: '', solved: '', rounds: '' };

export const ALL_INPUTS = /** @type {InputName[]} */ (Object.keys(BLANK));

/** @type {InputName[]} */
export const EDGEWORK = ['serial', 'ports', 'bob'];

/** @type {Record<string, InputName[]>} The inputs behind each of the API's fields. */
export const INPUTS_OF = {
  serial: ['serial'],
  ports: ['ports'],
  lit_indicators: ['bob'],
  limits: ['min', 'max'],
  color: ['color'],
  solved_at_deck_change: ['solved'],
  rounds_played: ['rounds'],
};

/** @type {Record<string, number[]>} The maximums that go with each minimum. */
export const PLACARDS = {
  5: [200, 300, 500, 1000, 1500, 2000, 2500, 3000, 5000],
  10: [300, 500, 1000, 1500, 2000, 2500, 3000, 5000, 10000],
  25: [1000, 1500, 2000, 2500, 3000, 5000, 10000, 15000, 20000, 25000],
  50: [1000, 2000, 3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000],
  100: [3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000, 100000, 150000],
};

export const SERIAL_LENGTH = 6;

/** @param {string[] | null} ports */
export const isBobDecisive = (ports) => ports?.length === 8 || ports?.length === 9;

/** @param {string} typed */
const cleanSerial = (typed) => typed.normalize('NFKC').replace(/[\s.-]/g, '').toUpperCase();

/** @param {string[]} ports In the order of the manual's columns, with the modded ones last. */
export const sorted = (ports) => [
  ...Object.keys(PORT_NAMES).flatMap((name) => ports.filter((port) => port === name)),
  ...ports.filter((port) => !(port in PORT_NAMES)).sort(),
];

/**
 * @param {Inputs} inputs
 * @param {InputName[]} names
 * @returns {Partial<Inputs>}
 */
export const pick = (inputs, names) => Object.fromEntries(names.map((name) => [name, inputs[name]]));

/**
 * The fields that the inputs give, spelled one way, so that equal inputs give equal fields.
 * @param {Inputs} inputs
 * @returns {Fields}
 */
export function fieldsOf({ serial, ports, bob, min, max, color, solved, rounds }) {
  const count = (/** @type {string} */ typed) => typed.trim().replace(/^0+(?=\d)/, '');
  return Object.fromEntries(Object.entries({
    serial: cleanSerial(serial),
    ports: ports ? sorted(ports).join(',') || 'none' : '',
    lit_indicators: bob && (bob === 'lit' ? 'BOB' : 'none'),
    limits: min && max && `${min}-${max}`,
    color,
    solved_at_deck_change: count(solved),
    rounds_played: count(rounds),
  }).filter(([, value]) => value));
}

/**
 * What is wrong with the typed inputs, by field. The service need not be asked.
 * @param {Inputs} inputs
 * @returns {Fields}
 */
export function faultsOf(inputs) {
  const fields = fieldsOf(inputs);
  const serial = fields.serial ?? '';
  /** @type {Fields} */
  const faults = {};
  if (/[^A-Z0-9]/.test(serial)) faults.serial = 'Letters and digits only';
  else if (serial && serial.length !== SERIAL_LENGTH) faults.serial = `${counted(serial.length, 'character')}, not ${SERIAL_LENGTH}`;
  for (const field of ['rounds_played', 'solved_at_deck_change']) {
    if (/\D/.test(fields[field] ?? '')) faults[field] = 'Give a whole number.';
  }
  return faults;
}

/**
 * @param {Inputs} inputs
 * @param {Reading | null} session If the session has a count or a lit BOB and the form now leaves it empty,
 *   it is asked for again, and is not taken to be 0 or unlit.
 * @returns {string[]} What is still needed, in words.
 */
export function missingFrom(inputs, session) {
  const fields = fieldsOf(inputs);
  const { rounds_played: rounds, solved_at_deck_change: solved, lit_indicators: lit } = session?.understood ?? {};
  return [
    !fields.serial && 'serial number',
    fields.serial?.length < SERIAL_LENGTH && 'the whole serial number',
    !fields.ports && 'ports',
    !!lit?.includes('BOB') && !inputs.bob && isBobDecisive(inputs.ports) && 'lit BOB or no lit BOB',
    !fields.limits && (inputs.min ? 'maximum' : 'placard'),
    !fields.color && 'deck color',
    !!rounds && !fields.rounds_played && 'rounds played',
    !!solved && !fields.solved_at_deck_change && 'modules solved (0 for the first deck)',
  ].filter((words) => words !== false);
}

/** @param {Reading} reading */
const isUnsureOfBob = ({ warnings }) =>
  warnings.some(({ code }) => code === 'indicators_not_given' || code === 'bob_read_as_unlit');

/**
 * The inputs that say what the service read.
 * @param {Reading} reading
 * @param {Inputs} before Whatever in these says the same stays as it was typed.
 * @returns {Inputs}
 */
export function inputsFrom(reading, before = BLANK) {
  const { serial, ports, lit_indicators: lit, limits, color, solved_at_deck_change: solved, rounds_played: rounds } = reading.understood;
  // An empty list is also what "not said" reads as. Only where BOB matters does a warning tell them apart.
  const isSaid = lit.length > 0 || isBobDecisive(ports) || before.bob === 'no';
  const count = (/** @type {string} */ typed, /** @type {number | undefined} */ number) =>
    (typed.trim() && Number(typed) === (number ?? 0) ? typed : String(number ?? ''));
  return {
    serial: cleanSerial(before.serial) === serial ? before.serial : serial,
    ports: sorted(ports),
    bob: lit.includes('BOB') ? 'lit' : isSaid && !isUnsureOfBob(reading) ? 'no' : '',
    min: String(limits.min),
    max: String(limits.max),
    color,
    solved: count(before.solved, solved),
    rounds: count(before.rounds, rounds),
  };
}

/**
 * The correction that makes a session say what the inputs do. It is empty if they agree.
 * @param {Inputs} inputs
 * @param {Reading} session
 * @returns {Fields}
 */
export function correctionFor(inputs, session) {
  // A correction leaves the fields that it omits unchanged, so a cleared field needs an explicit value.
  const unsaid = { lit_indicators: 'none', solved_at_deck_change: '0', rounds_played: '0' };
  /** @type {Fields[]} */
  const [wanted, present] = [inputs, inputsFrom(session)].map((each) => ({ ...unsaid, ...fieldsOf(each) }));
  const changed = Object.keys(INPUTS_OF).filter((field) => wanted[field] !== present[field]);
  if (inputs.bob && (isUnsureOfBob(session) || changed.includes('ports'))) changed.push('lit_indicators');
  return Object.fromEntries(changed.map((field) => [field, wanted[field] ?? '']));
}

/**
 * Whether the other is a whole serial number that differs by more than a misreading would.
 * @param {string} one
 * @param {string} other
 */
export const isAnotherSerial = (one, other) =>
  other.length === SERIAL_LENGTH && [...one].filter((character, index) => character !== other[index]).length > SERIAL_LENGTH / 2;

/**
 * The edgework as a line that can be pasted and edited.
 * @param {Inputs} inputs
 */
export function writeEdgework({ serial, ports, bob }) {
  const names = ports ? portList(sorted(ports)).replaceAll('×', 'x') : '';
  return [cleanSerial(serial), names, bob && (bob === 'lit' ? 'lit BOB' : 'no lit BOB')].filter(Boolean).join(', ');
}

/**
 * @param {Inputs} inputs
 * @param {InputName[]} names Those to describe, where they are given.
 */
export function describe(inputs, names = ALL_INPUTS) {
  const { serial, ports, bob, min, max, color, solved } = { ...BLANK, ...pick(inputs, names) };
  return [
    cleanSerial(serial),
    ports && portList(sorted(ports)),
    names.includes('bob') && (bob === 'lit' ? 'lit BOB' : 'no lit BOB'),
    min && max && placard({ min: Number(min), max: Number(max) }),
    color && `${color} deck`,
    solved && `since ${counted(Number(solved), 'module')} solved`,
  ].filter(Boolean).join(' · ');
}
