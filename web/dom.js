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

/**
 * Writes an error beside its control. Empty text clears it.
 * @param {string} id
 * @param {string} text
 */
export function setError(id, text) {
  setText(`${id}-error`, text);
  const control = document.getElementById(id);
  if (control?.matches('input, textarea')) control.setAttribute('aria-invalid', String(!!text));
  if (text) control?.closest('details')?.setAttribute('open', '');
}

/**
 * @param {string} id
 * @param {string} text Empty text takes the notice away.
 * @param {{label: string, run: () => void}} [remedy]
 */
export function setNotice(id, text, remedy) {
  const notice = byId(id);
  notice.textContent = text;
  if (!remedy) return;
  const button = make('button', { type: 'button' }, remedy.label);
  button.addEventListener('click', () => remedy.run());
  notice.append(button);
}
