/** @file The Bomb tab's form: it draws the state's inputs, and reports edits. */

/** @import { Inputs } from './inputs.js' */
/** @import { State } from './state.js' */

import { button, byId, fill, find, make, radio, setError, setItems, setText, setValue, show } from '../common/dom.js';
import { COLORS, PORT_NAMES, counted, dollars, titled } from '../common/words.js';
import { anotherBomb, keepBomb, tryAgain } from './actions.js';
import { BLANK, EDGEWORK, INPUTS_OF, PLACARDS, SERIAL_LENGTH, describe, faultsOf, fieldsOf, writeEdgework } from './inputs.js';
import { drawDoubts, drawMarks, question } from './questions.js';
import { seemsAnotherBomb } from './state.js';

/** Only the number of modded ports matters, so one counter stands for them all. */
const MODDED = 'usb';

/** The controls whose names are those of `Inputs`. */
const NAMED = /** @type {const} */ (['serial', 'bob', 'min', 'max', 'color', 'solved', 'rounds']);

const form = find('inputs', HTMLFormElement);
const noPorts = find('no-ports', HTMLInputElement);
const textBox = find('edgework', HTMLTextAreaElement);

/** @type {Inputs} */
let shown = BLANK;

/**
 * @typedef {object} FormListeners
 * @property {(change: Partial<Inputs>, how: 'typed' | 'tapped' | 'keyed') => void} onEdit
 * @property {(port: string) => void} onAddPort
 * @property {(text: string, isTyped: boolean) => void} onPaste
 * @property {(mode: string) => void} onMode
 */

/** @param {string} port */
const counterOf = (port) => (port in PORT_NAMES ? port : MODDED);

/** @param {string} name */
export const colorChoices = (name) => COLORS.map((color) => {
  const choice = radio(name, color, titled(color));
  choice.dataset.color = color;
  return choice;
});

/** @type {{port: string, name: string, box: HTMLElement, more: HTMLElement, count: HTMLElement, fewer: HTMLElement}[]} */
let counters = [];

/**
 * @param {(port: string) => void} addPort
 * @param {(ports: string[] | null) => void} setPorts
 */
const makeCounters = (addPort, setPorts) => Object.entries({ ...PORT_NAMES, [MODDED]: 'Modded' }).map(([port, name]) => {
  const count = make('b');
  const more = button(`${name} `, () => addPort(port), { class: 'more', 'data-repeats': '' });
  more.append(count);
  const fewer = button('−', () => {
    const last = shown.ports?.findLastIndex((each) => counterOf(each) === port) ?? -1;
    const ports = shown.ports?.filter((_, index) => index !== last) ?? [];
    // Taking the last port away is not the same as saying that there are none.
    if (last >= 0) setPorts(ports.length ? ports : null);
  }, { class: 'fewer', 'aria-label': `${name}, remove one port`, 'data-repeats': '' });
  return { port, name, count, more, fewer, box: make('div', { class: 'counter' }, more, fewer) };
});

/** @param {string[] | null} ports */
function drawPorts(ports) {
  for (const { port, name, count, more, fewer, box } of counters) {
    const number = ports?.filter((each) => counterOf(each) === port).length ?? 0;
    count.textContent = number ? String(number) : '+';
    more.setAttribute('aria-label', `${name} ${number}, add one port`);
    fewer.tabIndex = number ? 0 : -1;
    box.classList.toggle('some', number > 0);
  }
  noPorts.checked = ports?.length === 0;
  setText('port-total', ports ? `${ports.length} in all` : 'One tap for each');
}

/** @param {Inputs} inputs */
function drawMaximums({ min, max }) {
  // Before a minimum is picked, disabled maximums fill the space, so that nothing moves under a finger.
  const amounts = [...new Set([...PLACARDS[min] ?? PLACARDS[25], ...(max ? [Number(max)] : [])])];
  fill('maximums', amounts, () => amounts.map((amount) => radio('max', String(amount), dollars(amount))));
  for (const choice of byId('maximums').querySelectorAll('input')) choice.disabled = !min;
  show('maximum-hint', !min);
}

/** @param {State} state */
function drawPaste(state) {
  const { inputs, mode, paste, doubts, failure } = state;
  setValue(form, 'mode', mode);
  show('pasting', mode === 'paste');
  show('tapping', mode !== 'paste');
  // Spaces alone are no paste, and stay while they are being typed.
  if (textBox.value.trim() || paste || writeEdgework(inputs)) setValue(form, 'edgework', paste?.text ?? writeEdgework(inputs));
  drawMarks(textBox.value, state);
  const isUnread = paste?.status === 'unread';
  const isPartlyRead = doubts.some(({ isRefusal, words }) => isRefusal && words?.source === 'paste');
  const read = paste?.gave.length ? `Read ${isPartlyRead ? 'so far:' : 'as'} ${describe(inputs, [...EDGEWORK, ...paste.gave])}` : '';
  setItems('edgework-read', isUnread ? (failure ? '' : 'Reading the line…') : mode === 'paste' ? read : '');
  // The counters are empty until the line is read, and ports tapped meanwhile would count twice.
  byId('tapping').inert = isUnread;
  fill('edgework-question', [isUnread && failure?.message, seemsAnotherBomb(state)], ([fault, isAnother]) => {
    if (fault) return [question(String(fault), [['Try again', tryAgain]], 'refusal')];
    return isAnother ? [question('Is this another bomb?', [['Another bomb', anotherBomb], ['Same bomb', keepBomb]])] : [];
  });
  drawDoubts('edgework-doubts', state, doubts);
}

/** A serial number that is only short is no fault while it is being typed. */
function serialFault() {
  const isBeingTyped = document.activeElement === byId('serial') && new RegExp(`^[A-Z\\d]{0,${SERIAL_LENGTH - 1}}$`).test(fieldsOf(shown).serial);
  return isBeingTyped ? '' : faultsOf(shown).serial;
}

/** @param {State} state */
export function drawForm(state) {
  const { inputs, game, step, link, failure } = state;
  shown = inputs;
  drawPaste(state);
  drawPorts(inputs.ports);
  drawMaximums(inputs);
  for (const name of NAMED) setValue(form, name, inputs[name]);
  /** @type {Record<string, string | undefined>} */
  const faults = { ...faultsOf(inputs), serial: serialFault() };
  for (const field of Object.keys(INPUTS_OF)) setError(field, faults[field] ?? (step ? '' : failure?.about(field) ?? ''));
  const position = [
    Number(inputs.rounds) ? `${counted(Number(inputs.rounds), 'round')} played` : '',
    Number(inputs.solved) ? 'a later deck' : '',
  ];
  setText('position-summary', position.filter(Boolean).join(', '));
  show('in-game', game?.session?.history.length && game.session.status !== 'disarmed');
  show('go-back', state.putAside.length);
  // The answer to a step or a link replaces the inputs, so an edit made meanwhile would be lost.
  form.inert = !!step || link?.status === 'unread';
}

/** @param {string} field As the API names it. */
export function goTo(field) {
  const isPasted = !byId('pasting').hidden && INPUTS_OF[field]?.some((name) => EDGEWORK.includes(name));
  const place = document.getElementById(isPasted ? 'edgework' : field) ?? form;
  place.closest('details')?.setAttribute('open', '');
  const control = place.querySelector('[type=radio]:checked') ?? place.querySelector('button, input') ?? place;
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  place.scrollIntoView({ block: 'center' });
}

/** @param {FormListeners} listeners */
export function buildForm({ onEdit, onAddPort, onPaste, onMode }) {
  /** @type {'tapped' | 'keyed'} */
  let how = 'tapped';
  counters = makeCounters(onAddPort, (ports) => onEdit({ ports }, how));
  byId('counters').prepend(...counters.map(({ box }) => box));
  byId('minimums').append(...Object.keys(PLACARDS).map((min) => radio('min', min, dollars(Number(min)))));
  byId('colors').append(...colorChoices('color'));

  form.addEventListener('pointerdown', () => { how = 'tapped'; });
  form.addEventListener('keydown', (event) => {
    how = 'keyed';
    if (event.key !== 'Enter' || event.target !== byId('serial')) return;
    // Moving on puts a phone's keyboard away. The key must not also press the button it lands on.
    event.preventDefault();
    goTo('ports');
  });
  byId('serial').addEventListener('blur', () => serialFault() && setError('serial', serialFault()));
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', (event) => {
    const { name, value, type } = /** @type {HTMLInputElement} */ (event.target);
    if (event.target === noPorts) onEdit({ ports: noPorts.checked ? [] : null }, how);
    else if (name === 'mode') onMode(value);
    else if (name === 'edgework') onPaste(value, /** @type {InputEvent} */ (event).inputType !== 'insertFromPaste');
    else if (name === 'min') onEdit({ min: value, max: PLACARDS[value].includes(Number(shown.max)) ? shown.max : '' }, how);
    else onEdit({ [name]: value }, type === 'radio' ? how : 'typed');
  });
}
