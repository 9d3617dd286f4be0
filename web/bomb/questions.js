/** @file Draws the doubts: marked in the pasted line, and as a list with each choice as one tap. */

/** @import { Doubt } from './doubts.js' */
/** @import { State } from './state.js' */

import { button, fill, make } from '../common/dom.js';
import { choicesOf, choose, dismiss } from './doubts.js';

/** @type {(action: (state: State) => State) => void} */
let act;

/** @param {typeof act} onAction */
export function buildQuestions(onAction) {
  act = onAction;
}

/** @param {Doubt} doubt */
const toneOf = ({ isRefusal, words }) => (words?.isUnfinished ? 'refusal unfinished' : isRefusal ? 'refusal' : '');

/**
 * @param {string} text
 * @param {[label: string, action: (state: State) => State][]} answers
 */
export const question = (text, answers, tone = '') => make('li', { class: tone }, make('p', {}, text),
  ...answers.length ? [make('div', { class: 'answers' }, ...answers.map(([label, action]) => button(label, () => act(action))))] : []);

/**
 * @param {State} state
 * @param {Doubt} doubt
 */
function doubtItem(state, doubt) {
  /** @type {Parameters<typeof question>[1]} */
  const answers = choicesOf(state, doubt).map((choice) => [choice.label, (before) => choose(before, doubt, choice)]);
  const way = doubt.isRefusal ? 'Leave it out' : 'It is right as read';
  // Where the choices already cover every reading, one more button would only repeat one of them.
  if (answers.length < 2 && answers[0]?.[0] !== 'Leave it out') answers.push([way, (before) => dismiss(before, doubt)]);
  // A solved module has nothing left to correct.
  return question(doubt.detail, state.game?.session?.status === 'disarmed' ? [] : answers, toneOf(doubt));
}

/**
 * @param {string} id Of a list.
 * @param {State} state
 * @param {Doubt[]} doubts
 * @param {string[]} warnings They follow the doubts, and offer no choice.
 */
export function drawDoubts(id, state, doubts, warnings = []) {
  fill(id, [doubts, doubts.map((doubt) => choicesOf(state, doubt)), state.game?.session?.status, warnings], () =>
    [...doubts.map((doubt) => doubtItem(state, doubt)), ...warnings.map((warning) => question(warning, []))]);
}

/**
 * Draws the line once more behind its box, invisible but for a mark on each doubt's words.
 * @param {string} text
 * @param {State} state
 */
export function drawMarks(text, { paste, doubts }) {
  const spans = doubts.filter(({ words }) => paste?.status === 'read' && words?.source === 'paste' && words.end)
    .map((doubt) => ({ start: doubt.words?.start ?? 0, end: doubt.words?.end ?? 0, tone: toneOf(doubt) }))
    .sort((one, other) => one.start - other.start);
  fill('edgework-marks', [text, spans], () => {
    const characters = [...text];
    let at = 0;
    const take = (/** @type {number} */ end) => characters.slice(at, (at = Math.max(at, end))).join('');
    // The last space gives a final line break its row.
    return [...spans.flatMap(({ start, end, tone }) => [take(start), make('mark', { class: tone }, take(end))]), `${take(Infinity)} `];
  });
}
