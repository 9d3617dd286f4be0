/** @file Has the service read a pasted line or a link into inputs and doubts. */

/** @import { TextDoubt, TextReading } from '../common/replies.js' */
/** @import { Doubt } from './doubts.js' */
/** @import { Fields, InputName, Inputs } from './inputs.js' */

import { asProblem, call } from '../common/api.js';
import { withoutFieldNames } from '../common/words.js';
import { INPUTS_OF, isBobDecisive, sorted } from './inputs.js';
import { inputsLike } from './link.js';

/**
 * @typedef {object} ParsedText
 * @property {Partial<Inputs>} inputs Those that could be read.
 * @property {Doubt[]} doubts
 * @property {{text: string, gave: InputName[]}} [line] The text that gave the whole edgework, and
 *   the inputs that it speaks of, whether or not they could be read.
 */

/** The bet's own answer repeats these warnings, so they are not kept as doubts. */
const REPEATED_WARNINGS = ['indicators_not_given', 'unusual_limits'];

const TOO_LONG = 'That is too long. Paste one bomb’s edgework, or open a whole log under Review.';
const LOST_PLACE = 'The link’s place in the deck needs all of the other inputs. Give the rounds played on this deck again.';

/**
 * @param {Fields} fields
 * @returns {Promise<TextReading>}
 */
const ask = (fields) => call('POST', 'read', fields).catch((error) => {
  if (asProblem(error).status !== 413) throw error;
  return { inputs: {}, needs: [], doubts: [{ field: 'text', code: 'too_long', detail: TOO_LONG, refused: true }] };
});

/**
 * @param {TextReading} reading
 * @returns {Partial<Inputs>}
 */
function inputsIn({ inputs, doubts }) {
  const { serial, ports, lit_indicators: lit, limits, color, solved_at_deck_change: solved, rounds_played: rounds } = inputs;
  // The reader doubts a bare BOB only where it decides the answer, so elsewhere an empty list settles nothing.
  const isSaid = lit && (lit.length > 0 || isBobDecisive(ports ?? null)) && !doubts.some(({ code }) => code === 'bob_read_as_unlit');
  const bob = lit?.includes('BOB') ? 'lit' : isSaid && 'no';
  const texts = Object.entries({ serial, bob, ...limits, color, solved, rounds }).filter(([, value]) => value);
  return { ...Object.fromEntries(texts.map(([name, value]) => [name, String(value)])), ...ports && { ports: sorted(ports) } };
}

/**
 * @param {TextDoubt} doubt
 * @param {Fields} fields
 * @param {string} lineField
 * @returns {Doubt}
 */
const doubtFrom = ({ field, input, code, detail, refused, start, end, choices = [] }, fields, lineField) => ({
  // A change to the list of ports corrects one word of it at most, so it settles no doubt by itself.
  about: input === 'ports' ? [] : INPUTS_OF[input ?? field] ?? (field === lineField ? [] : inputsLike(field) ?? []),
  detail: withoutFieldNames(detail),
  isRefusal: refused,
  words: {
    source: field === lineField ? 'paste' : 'link', field, start, end, choices, isUnfinished: code === 'not_a_serial' && end === [...fields[field] ?? ''].length,
  },
});

/**
 * @param {Fields} fields Those of a link, or a pasted line as `text`.
 * @returns {Promise<ParsedText>}
 */
export async function readFields(fields) {
  const reading = await ask(fields);
  const edgeworkFields = ['text', 'edgework', 'serial', 'ports', 'lit_indicators'].filter((field) => field in fields);
  const lineField = ['text', 'edgework'].find((field) => field === edgeworkFields.join()) ?? '';
  const doubts = reading.doubts.filter(({ code }) => !REPEATED_WARNINGS.includes(code)).map((doubt) => doubtFrom(doubt, fields, lineField));
  // The doubts that hold back the bet come first, and each kind is in the order of its marks in the line.
  if (lineField) doubts.sort((one, other) => Number(!one.isRefusal) - Number(!other.isRefusal) || (one.words?.start ?? 0) - (other.words?.start ?? 0));
  const isWhole = reading.needs.length === 0 && !doubts.some(({ isRefusal }) => isRefusal);
  if (!isWhole && (fields.cards_dealt || fields.previous_card_index)) doubts.push({ about: ['rounds'], detail: LOST_PLACE, isRefusal: true });
  // What was refused goes into its box as it came, to be corrected there.
  const typed = Object.entries({ serial: fields.serial, solved: fields.solved_at_deck_change, rounds: fields.rounds_played });
  const inputs = { ...Object.fromEntries(typed.filter(([, value]) => value)), ...inputsIn(reading) };
  const gave = Object.keys(INPUTS_OF).filter((field) => !(field in fields)).flatMap((field) => INPUTS_OF[field])
    .filter((name) => name in inputs || doubts.some(({ about, words }) => words?.source === 'paste' && about.includes(name)));
  return { inputs, doubts, line: lineField ? { text: fields[lineField], gave } : undefined };
}
