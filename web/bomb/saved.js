/** @file The Bomb tab's state, across a reload. */

/** @import { Inputs } from './inputs.js' */
/** @import { State } from './state.js' */

import { load, save } from '../common/storage.js';
import { pasteText } from './actions.js';
import { ALL_INPUTS, BLANK, pick } from './inputs.js';
import { fieldsIn } from './link.js';
import { EMPTY, withoutAnswers } from './state.js';

/** @param {State} state */
export const saveState = (state) => save('bomb', withoutAnswers(state));

/** @returns {State} */
export function loadState() {
  const saved = load('bomb');
  return saved ? upgraded(saved) : fromFirstRelease(load('game') ?? {});
}

/**
 * The second release put one game aside, and kept no doubts of a text that was refused. Such a
 * text is read again.
 * @param {any} saved
 * @returns {State}
 */
function upgraded(saved) {
  const state = { ...EMPTY, ...saved, putAside: [saved.putAside ?? []].flat().map(upgraded) };
  const { link, paste } = state;
  if (link && !link.fields && link.status !== 'read') {
    return { ...EMPTY, putAside: state.putAside, link: { text: link.text, status: 'unread', fields: fieldsIn(link.text).fields } };
  }
  return paste?.status === 'refused' ? pasteText(state, paste.text) : state;
}

/**
 * @param {{inputs?: Inputs & {mode: string, edgework: string}, id?: string}} saved
 * @returns {State}
 */
function fromFirstRelease({ inputs, id }) {
  if (!inputs) return EMPTY;
  const state = { ...EMPTY, mode: inputs.mode, inputs: { ...BLANK, ...pick(inputs, ALL_INPUTS) } };
  if (id) return { ...state, game: { id, session: null, status: 'unsure', edited: [], firstSerial: '' } };
  return inputs.mode === 'paste' ? pasteText(state, inputs.edgework) : state;
}
