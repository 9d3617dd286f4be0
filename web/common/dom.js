/** @file Finding and making elements. Text only ever goes in as text, never as markup. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new TypeError(`#${id} is no ${type.name}`);
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Node | string} face
 */
export function radio(name, value, face) {
  return make('label', {}, make('input', { type: 'radio', name, value }), make('span', {}, face));
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element from data. The same data leaves it alone, so that a button in it keeps the focus
 * and a tap that has begun on it.
 * @template T
 * @param {string} id
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} build
 */
export function fill(id, data, build) {
  const element = byId(id);
  const json = JSON.stringify(data) ?? '';
  if (drawnFrom.get(element) === json) return;
  drawnFrom.set(element, json);
  element.replaceChildren(...build(data));
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
export const setList = (id, lines) => fill(id, lines, () => lines.map((line) => make('li', {}, line)));

/**
 * Splits a list such as `AB3CD7 · DVI-D, RJ-45 · $25 - $5,000` so that a line breaks only between its items.
 * @param {string} text
 */
export const unbrokenItems = (text) => text.split(/(?<=,| ·) /)
  .flatMap((item, index) => [index ? ' ' : '', make('span', { class: 'item' }, item)]);

/**
 * @param {string} id
 * @param {string} text A list for `unbrokenItems`.
 */
export const setItems = (id, text) => fill(id, text, () => (text ? unbrokenItems(text) : []));

/**
 * @param {string} id
 * @param {unknown} isShown
 */
export function show(id, isShown) {
  byId(id).toggleAttribute('hidden', !isShown);
}

/**
 * @param {string} label
 * @param {() => unknown} run
 * @param {Record<string, string>} attributes
 */
export function button(label, run, attributes = {}) {
  const element = make('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => run());
  return element;
}

/**
 * Listens for a button's click, or a form's submission.
 * @param {string} id
 * @param {() => unknown} run
 */
export function onPress(id, run) {
  const element = byId(id);
  element.addEventListener(element instanceof HTMLFormElement ? 'submit' : 'click', (event) => {
    event.preventDefault();
    run();
  });
}

/**
 * Makes a form's controls of one name show a value. The same text leaves the caret alone.
 * @param {HTMLElement} form
 * @param {string} name
 * @param {string} value
 */
export function setValue(form, name, value) {
  for (const control of form.querySelectorAll(`[name=${name}]`)) {
    const field = /** @type {HTMLInputElement} */ (control);
    if (field.type === 'radio') field.checked = field.value === value;
    else if (field.value !== value) field.value = value;
  }
}

/**
 * Writes an error beside its control. Empty text clears it.
 * @param {string} id
 * @param {string} text
 */
export function setError(id, text) {
  const isNew = text !== '' && text !== byId(`${id}-error`).textContent;
  setText(`${id}-error`, text);
  const control = document.getElementById(id);
  if (control?.matches('input')) control.setAttribute('aria-invalid', String(!!text));
  if (isNew) byId(`${id}-error`).closest('details')?.setAttribute('open', '');
}

/**
 * Scrolls to the first error in a part of the page, if it is out of sight.
 * @param {HTMLElement} part
 */
export function revealError(part) {
  part.querySelector('.error:not(:empty)')?.scrollIntoView({ block: 'nearest' });
}
