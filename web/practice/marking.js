/** @file Has the service mark a learner's steps and bet. It touches no element. */

/** @import { Marking, PracticeBomb } from '../common/replies.js' */

import { asProblem, call } from '../common/api.js';
import { STEPS } from './steps.js';

/**
 * @typedef {Record<string, string>} Working What is typed, by step.
 * @typedef {{isRight: boolean, detail: string, isUnread?: boolean}} StepMark `isUnread` means unreadable or unfinished, which does not end the streak.
 * @typedef {Record<string, StepMark>} Marks
 */

const FEWEST_CARDS = 4;

/** @param {string} name */
const placeOf = (name) => STEPS.findIndex((step) => step.name === name);

/**
 * The steps before this one keep their marks when it is changed. Later ones are marked again with it.
 * @param {Marks} marks
 * @param {string} name
 * @returns {Marks}
 */
export const marksBefore = (marks, name) => Object.fromEntries(Object.entries(marks).filter(([step]) => placeOf(step) < placeOf(name)));

/**
 * The steps that are filled in, in order, up to and including the one of that name.
 * @param {Working} working
 * @param {string} last
 * @returns {Working}
 */
export const workingUpTo = (working, last) => Object.fromEntries(STEPS.slice(0, placeOf(last) + 1)
  .filter(({ name }) => working[name]?.trim()).map(({ name }) => [name, working[name]]));

/**
 * @param {PracticeBomb} bomb
 * @param {object} working
 * @returns {Promise<Marking['first_wrong']>}
 */
export const firstWrong = async (bomb, working) => (await call('POST', 'practice/check', { ...bomb.inputs, working })).first_wrong;

/**
 * Marks the last step of a working whose other steps are right.
 * @param {PracticeBomb} bomb
 * @param {Working} working
 * @returns {Promise<StepMark>}
 */
export async function markOfLast(bomb, working) {
  try {
    const wrong = await firstWrong(bomb, working);
    if (!wrong) return { isRight: true, detail: '' };
    if (Array.isArray(wrong.given) && wrong.given.length < FEWEST_CARDS) {
      return { isRight: false, isUnread: true, detail: 'Go on: a round has at least four cards.' };
    }
    // The correction of a guessed winner would hand over the cards and the totals.
    const isGuess = wrong.step === 'winner' && !working.totals;
    return { isRight: false, detail: isGuess ? 'Work out the totals first: the higher one wins.' : wrong.lines.join('\n') };
  } catch (error) {
    const problem = asProblem(error);
    if (!problem.isRefusal) throw error;
    // The message begins with the step's name, which its box shows already.
    return { isRight: false, isUnread: true, detail: problem.message.replace(/^[a-z ]+: /, '') };
  }
}
