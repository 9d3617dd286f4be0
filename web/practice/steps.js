/** @file The boxes for a learner's working. */

/** @import { PracticeBomb } from '../common/replies.js' */
/** @import { Marks, Working } from './marking.js' */

import { byId, make, setText, setValue, show } from '../common/dom.js';
import { counted } from '../common/words.js';

/** The steps have the API's names, and the manual's order. `later` is the hint once the deck has dealt some rounds. */
export const STEPS = [
  { name: 'letter', label: 'Letter', hint: 'Or its number' },
  { name: 'digit', label: 'Digit', isNumber: true },
  { name: 'first_card_index', label: 'First index', later: 'Where round 1 began', isNumber: true },
  { name: 'column', label: 'Column', hint: 'From 1 to 6', isNumber: true },
  { name: 'multiplier', label: 'Multiplier', isNumber: true },
  { name: 'card_indexes', label: 'Indexes', hint: 'Four to six, in order', later: 'Of round # only' },
  { name: 'cards', label: 'Cards', hint: 'Player’s hand vs Banker’s', later: 'Of round # only', example: 'e.g. 2 K vs 6 A' },
  { name: 'totals', label: 'Totals', hint: 'Final, Player’s first', example: 'e.g. 2 vs 7' },
  { name: 'winner', label: 'Winner', hint: 'Player, Banker or tie' },
];

/** @param {PracticeBomb} bomb */
function guidance({ steps, inputs: { rounds_played: rounds } }) {
  if (steps && !steps.includes('multiplier')) return 'This deck is unshuffled, so the working starts at its indexes.';
  if (rounds) return `Play ${counted(rounds, 'round')} on paper first, third cards included. Your bet is on round ${rounds + 1}.`;
  return 'Fill in the steps that you want marked, or just bet.';
}

/**
 * @param {{bomb: PracticeBomb, working: Working, drafts?: Working, marks: Marks}} drill
 * @param {boolean} isOver
 */
export function drawSteps({ bomb, working, drafts, marks }, isOver) {
  const rounds = bomb.inputs.rounds_played;
  setText('work-hint', guidance(bomb));
  for (const { name, hint = '', later = hint } of STEPS) {
    const [id, mark] = [`step-${name}`, marks[name]];
    show(`${id}-row`, bomb.steps?.includes(name) ?? true);
    setText(`${id}-hint`, rounds ? later.replace('#', String(rounds + 1)) : hint);
    setValue(byId('drill-steps'), name, drafts?.[name] ?? working[name] ?? '');
    byId(id).toggleAttribute('readonly', isOver);
    byId(id).setAttribute('aria-invalid', String(mark?.isRight === false));
    byId(`${id}-mark`).classList.toggle('right', !!mark?.isRight);
    setText(`${id}-mark`, !mark || mark.isUnread ? '' : mark.isRight ? 'Right' : 'Wrong');
    setText(`${id}-error`, mark?.detail ?? '');
  }
}

/** @returns {HTMLInputElement[]} Those of the steps that this bomb has. */
export const stepBoxes = () => [...byId('drill-steps').querySelectorAll('input')].filter((box) => !box.parentElement?.hidden);

/**
 * @param {object} on
 * @param {(name: string) => void} on.enter Called when a box gets the focus.
 * @param {(name: string, value: string) => void} on.type
 * @param {(name: string) => void} on.leave
 */
export function buildSteps(on) {
  const form = byId('drill-steps');
  form.append(...STEPS.map(({ name, label, example = '', isNumber }) => {
    const id = `step-${name}`;
    const box = make('input', {
      id, name, placeholder: example, inputmode: isNumber ? 'numeric' : 'text', enterkeyhint: 'next',
      autocorrect: 'off', spellcheck: 'false', 'aria-describedby': `${id}-hint ${id}-mark ${id}-error`,
    });
    box.addEventListener('focus', () => on.enter(name));
    box.addEventListener('input', () => on.type(name, box.value));
    box.addEventListener('blur', () => on.leave(name));
    return make('div', { id: `${id}-row`, class: 'drill-step' },
      make('div', {}, make('label', { for: id }, label), make('small', { id: `${id}-hint` })),
      box,
      make('span', { id: `${id}-mark`, class: 'mark', role: 'status' }),
      make('p', { id: `${id}-error`, class: 'error', role: 'alert' }));
  }));
  form.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const boxes = stepBoxes();
    const next = boxes[boxes.findIndex((box) => box === event.target) + 1];
    (next ?? byId('drill-felt').querySelector('button')).focus();
  });
}
