/** @file What may be misread, with each correction as one tap. */

/** @import { Correction, Suspect } from '../common/replies.js' */

import { button, fill, show } from '../common/dom.js';

/** @type {Record<string, string>} */
const NAMES = { lit_indicators: 'BOB', limits: 'placard', solved_at_deck_change: 'count', rounds_played: 'rounds' };

/** Weak evidence leaves dozens of corrections. This many fit a phone's screen, and the rest are folded away. */
const CORRECTIONS_SHOWN = 3;

/**
 * @typedef {object} SuspectListeners
 * @property {(correction: Correction) => void} onCorrection
 * @property {(field: string) => void} onCheck
 */

/**
 * @param {Suspect[]} suspects
 * @param {SuspectListeners} listeners
 */
export function drawSuspects(suspects, { onCorrection, onCheck }) {
  const corrections = suspects.flatMap((suspect) => suspect.corrections).sort((one, other) => other.chance - one.chance);
  const buttons = (/** @type {Correction[]} */ some) => some.map((each) => button(each.label, () => onCorrection(each), { class: 'correction' }));
  // A mistake about an earlier deck cannot be checked in the form, which shows only the current deck.
  const inForm = suspects.filter((suspect) => !suspect.corrections.some(({ fields }) => 'forget_deck' in fields));
  show('suspects', suspects.length);
  show('more-suspects', inForm.length || corrections.length > CORRECTIONS_SHOWN);
  fill('suspect-list', corrections.slice(0, CORRECTIONS_SHOWN), buttons);
  fill('less-likely', corrections.slice(CORRECTIONS_SHOWN), buttons);
  fill('suspect-checks', [...new Set(inForm.map(({ field }) => field))], (fields) =>
    fields.map((field) => button(`Check ${NAMES[field] ?? field}`, () => onCheck(field))));
}
