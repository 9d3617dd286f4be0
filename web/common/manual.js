/** @file The manual that the service wrote into the page, and a bet's working: the manual's steps, with the table cells that they use marked. */

/** @import { Solution } from './replies.js' */

import { find, make } from './dom.js';
import { dollars } from './words.js';

/** A copy of the whole manual. */
export const manual = () => /** @type {DocumentFragment} */ (find('manual', HTMLTemplateElement).content.cloneNode(true));

/**
 * Whether the working reads a cell, for each table. A table has the name of the step that reads it.
 * @type {Record<string, (cell: {text: string, head: string, headAbove: string}, solution: Solution) => boolean>}
 */
const IS_READ = {
  letter: ({ head }, { understood }) => head === dollars(understood.limits.min),
  digit: ({ head, headAbove }, { understood: { limits } }) => {
    const fits = (/** @type {string} */ row) => row.startsWith('over') || limits.max <= limits.min * Number(row.replace(/\D/g, ''));
    return fits(head) && !fits(headAbove);
  },
  multiplier: ({ text }, { deck }) => Number(text) === deck.multiplier,
  cards: ({ text }, solution) => solution.card_indexes.includes(Number(text)),
};

/**
 * The table that a step reads, if it reads one, with its entries marked.
 * @param {string} step
 * @param {Solution} solution
 */
function tableFor(step, solution) {
  const table = manual().querySelector(`table[data-generated="${step}"]`);
  if (!table || (step === 'drawing' && solution.round?.natural)) return '';
  const headOf = (/** @type {Element | null | undefined} */ row) => row?.querySelector('th')?.textContent ?? '';
  for (const cell of table.querySelectorAll('td')) {
    const [text, row] = [cell.textContent, cell.parentElement];
    const isRead = IS_READ[step]?.({ text, head: headOf(row), headAbove: headOf(row?.previousElementSibling) }, solution);
    if (isRead) cell.replaceChildren(make('mark', {}, text));
  }
  return table;
}

/**
 * The service's working, as the items of a list.
 * @param {Solution} solution Asked for with `explain`.
 */
export const workingOf = (solution) => (solution.steps ?? []).map(({ step, lines }) =>
  make('li', {}, ...lines.map((line) => make('p', {}, line)), tableFor(step, solution)));
