/** @file The Bomb tab's form: it draws inputs and reports edits. */

/** @import { Problem } from './api.js' */
/** @import { Inputs } from './inputs.js' */

import { byId, find, make, radio, setError, setText } from './dom.js';
import { COLORS, PLACARDS, PORT_NAMES, countOf, counterOf } from './inputs.js';
import { counted, dollars, titled } from './words.js';

/** The controls whose ids are the API's names for their fields. */
const FIELDS = [
  'edgework', 'serial', 'ports', 'lit_indicators', 'limits', 'color', 'solved_at_deck_change', 'rounds_played',
];

/** The fields that pasted text stands in for. */
export const EDGEWORK_FIELDS = ['serial', 'ports', 'lit_indicators'];

/** The controls whose names are those of `Inputs`. */
const NAMED = /** @type {const} */ (['mode', 'edgework', 'serial', 'bob', 'min', 'max', 'color', 'solved', 'rounds']);

const form = find('inputs', HTMLFormElement);
const noPorts = find('no-ports', HTMLInputElement);

/** @type {Inputs} What the form shows. */
let shown;

/** @type {(inputs: Inputs, how: {typed: boolean, tappedColor: boolean}) => void} */
let report;

/** @param {typeof report} listener */
export function onEdit(listener) {
  report = listener;
}

/** @param {string} name */
export const colorChoices = (name) => COLORS.map((color) => {
  const choice = radio(name, color, titled(color));
  choice.dataset.color = color;
  return choice;
});

/** @param {Partial<Inputs>} change */
function edit(change, how = { typed: false, tappedColor: false }) {
  report({ ...shown, ...change }, how);
}

const counters = Object.entries(PORT_NAMES).map(([port, name]) => {
  const count = make('b');
  const more = make('button', { type: 'button', class: 'more' }, name, ' ', count);
  const fewer = make('button', { type: 'button', class: 'fewer', 'aria-label': `${name}, remove one port` }, '−');
  more.addEventListener('click', () => edit({ ports: [...shown.ports ?? [], port] }));
  fewer.addEventListener('click', () => {
    const last = shown.ports?.findLastIndex((each) => counterOf(each) === port) ?? -1;
    const ports = shown.ports?.filter((_, index) => index !== last) ?? [];
    // Taking the last port away is not the same as saying that there are none.
    if (last >= 0) edit({ ports: ports.length ? ports : null });
  });
  return { port, name, count, more, fewer, box: make('div', { class: 'counter' }, more, fewer) };
});

/** @param {string[] | null} ports */
function drawPorts(ports) {
  for (const { port, name, count, more, fewer, box } of counters) {
    const number = countOf(ports, port);
    count.textContent = number ? String(number) : '+';
    more.setAttribute('aria-label', `${name} ${number}, add one port`);
    fewer.setAttribute('aria-disabled', String(number === 0));
    fewer.tabIndex = number ? 0 : -1;
    box.classList.toggle('some', number > 0);
  }
  noPorts.checked = ports?.length === 0;
  setText('port-total', ports ? `${ports.length} in all` : 'One tap for each');
}

/** @param {Inputs} inputs */
function drawMaximums({ min, max }) {
  // Before a minimum is picked, some maximums hold the room, so that nothing moves under a finger.
  const amounts = [...new Set([...PLACARDS[min] ?? PLACARDS[25], ...(max ? [Number(max)] : [])])];
  const box = byId('maximums');
  if (box.dataset.amounts !== amounts.join()) {
    box.dataset.amounts = amounts.join();
    box.replaceChildren(...amounts.map((amount) => radio('max', String(amount), dollars(amount))));
  }
  for (const choice of box.querySelectorAll('input')) choice.disabled = !min;
  byId('maximum-hint').hidden = !!min;
}

/** @param {Inputs} inputs */
export function draw(inputs) {
  shown = inputs;
  byId('pasting').hidden = inputs.mode !== 'paste';
  byId('tapping').hidden = inputs.mode === 'paste';
  drawPorts(inputs.ports);
  drawMaximums(inputs);
  for (const name of NAMED) {
    for (const control of form.querySelectorAll(`[name=${name}]`)) {
      const field = /** @type {HTMLInputElement} */ (control);
      if (field.type === 'radio') field.checked = field.value === inputs[name];
      else if (field.value !== inputs[name]) field.value = inputs[name];
    }
  }
  const position = [
    Number(inputs.rounds) ? `${counted(Number(inputs.rounds), 'round')} played` : '',
    inputs.solved.trim() ? 'a later deck' : '',
  ];
  setText('position-summary', position.filter(Boolean).join(', '));
}

/** @param {string} field */
const controlFor = (field) => (shown.mode === 'paste' && EDGEWORK_FIELDS.includes(field) ? 'edgework' : field);

/**
 * Puts each error beside its field. Null clears them.
 * @param {Problem | null} problem
 */
export function showErrors(problem) {
  for (const id of FIELDS) {
    const errors = problem?.errors.filter(({ field }) => controlFor(field) === id) ?? [];
    setError(id, errors.map(({ detail }) => detail).join(' '));
  }
}

/** @param {string} text How the service read the pasted text. */
export const showReading = (text) => setText('edgework-read', text && `Read as ${text}`);

/** @param {string} field As the API names it. */
export function goTo(field) {
  const place = document.getElementById(controlFor(field)) ?? form;
  place.closest('details')?.setAttribute('open', '');
  const control = place.querySelector('[type=radio]:checked') ?? place.querySelector('button, input') ?? place;
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  place.scrollIntoView({ block: 'center' });
}

/** @param {boolean} locked Edits would be lost while an answer that replaces them is on its way. */
export function lock(locked) {
  form.inert = locked;
}

byId('counters').prepend(...counters.map(({ box }) => box));
byId('minimums').append(...Object.keys(PLACARDS).map((min) => radio('min', min, dollars(Number(min)))));
byId('colors').append(...colorChoices('color'));

// Arrow keys pick a color too, and the page must not scroll away from those.
let byPointer = false;
form.addEventListener('pointerdown', () => { byPointer = true; });
form.addEventListener('keydown', (event) => {
  byPointer = false;
  if (event.key !== 'Enter' || event.target !== byId('serial')) return;
  // Moving on puts a phone's keyboard away. The key must not also press the button it lands on.
  event.preventDefault();
  goTo('ports');
});
form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', (event) => {
  const { name, value, type } = /** @type {HTMLInputElement} */ (event.target);
  if (event.target === noPorts) edit({ ports: noPorts.checked ? [] : null });
  else if (name === 'min') edit({ min: value, max: PLACARDS[value].includes(Number(shown.max)) ? shown.max : '' });
  else edit({ [name]: value }, { typed: type !== 'radio', tappedColor: name === 'color' && byPointer });
});
