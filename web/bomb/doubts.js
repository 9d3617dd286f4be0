/**
 * @file Doubts about the inputs, and how the player settles each one. Settling one leaves the
 * others standing.
 */

/** @import { Choice } from '../common/replies.js' */
/** @import { InputName } from './inputs.js' */
/** @import { State } from './state.js' */

import { PORT_NAMES } from '../common/words.js';
import { edit, pasteText } from './actions.js';
import { BLANK, sorted } from './inputs.js';
import { isSame } from './state.js';

/**
 * A warning or an error about the inputs. The page has to keep it, because it came from a pasted line,
 * a link or an earlier session, and the service could not repeat it from the inputs alone.
 * @typedef {object} Doubt
 * @property {InputName[]} about A change to one of these settles it.
 * @property {string} detail
 * @property {boolean} [isRefusal] There is no bet until it is settled.
 * @property {TextSpan} [words]
 */

/**
 * Where a doubt stands in a text.
 * @typedef {object} TextSpan
 * @property {'paste' | 'link'} source
 * @property {string} field
 * @property {number} [start] In code points, as `end` is.
 * @property {number} [end]
 * @property {Choice[]} choices
 * @property {boolean} isUnfinished The words end the text, and may be a serial number that is still being typed.
 */

/**
 * Whether the text that the words stand in still says what the form does.
 * @param {State} state
 * @param {TextSpan} words
 */
const isTextCurrent = ({ paste, link, game }, { source }) => (source === 'paste' ? paste?.status === 'read' : !!link?.fields && !game);

/**
 * The unmodded port that a choice would put in place of a refused word, if there is one.
 * @param {Doubt} doubt
 * @param {Choice} choice
 */
function portOf({ isRefusal }, { text }) {
  const bare = (/** @type {string} */ name) => name.toLowerCase().replace(/[^a-z\d]/g, '');
  return Object.keys(PORT_NAMES).find((port) => isRefusal && bare(port) === bare(text));
}

/**
 * The choices to offer. Once a tap has replaced the text, only those that add a port can still be applied.
 * @param {State} state
 * @param {Doubt} doubt
 */
export const choicesOf = (state, doubt) =>
  doubt.words?.choices.filter((choice) => (doubt.words && isTextCurrent(state, doubt.words)) || portOf(doubt, choice)) ?? [];

/**
 * @param {State} state
 * @param {Doubt} doubt
 * @returns {State}
 */
export function dismiss(state, doubt) {
  const doubts = state.doubts.toSpliced(state.doubts.findIndex((each) => isSame(each, doubt)), 1);
  // A line that still holds a refused word no longer says what the form does.
  return { ...edit(state, {}), doubts, paste: doubt.isRefusal && doubt.words?.source === 'paste' ? null : state.paste };
}

/**
 * @param {State} state
 * @param {Doubt} doubt
 * @param {Choice} choice One of `choicesOf` it.
 * @returns {State}
 */
export function choose(state, doubt, choice) {
  const { words } = doubt;
  const { paste, link, inputs } = state;
  if (!words || !isTextCurrent(state, words)) return edit(dismiss(state, doubt), { ports: sorted([...inputs.ports ?? [], portOf(doubt, choice) ?? choice.text]) });
  const withChoice = (/** @type {string} */ text) => [...[...text].slice(0, words.start), choice.text, ...[...text].slice(words.end)].join('');
  if (words.source === 'paste' || !link?.fields) return pasteText(state, withChoice(paste?.text ?? ''));
  const fields = { ...link.fields, [words.field]: withChoice(link.fields[words.field]) };
  return { ...state, inputs: BLANK, paste: null, doubts: [], link: { ...link, fields, status: 'unread' } };
}

/**
 * Adds a port, and settles the first refused word that may have been a typo for it.
 * @param {State} state
 * @param {string} port
 * @returns {State}
 */
export function addPort(state, port) {
  const doubt = state.doubts.find((each) => each.words?.choices.some((choice) => portOf(each, choice) === port));
  return edit(doubt ? dismiss(state, doubt) : state, { ports: sorted([...state.inputs.ports ?? [], port]) });
}
