/**
 * @file Guards against accidental double taps. A control gets a short cooldown when it is tapped,
 * and when it appears under the finger. During the cooldown it ignores a tap on the same spot. Taps
 * elsewhere, and keys, always count. Text boxes and controls marked `data-repeats`, such as a port's
 * counter, are meant to be tapped twice, so they get a cooldown only when they appear.
 */

const COOLDOWN_MS = 400;

/** How far a finger drifts between the halves of a double tap. */
const DRIFT_PX = 24;

/** A slow answer can change the screen this long after the tap that asked for it. */
const WATCH_MS = 12_000;

const CONTROLS = 'button, a, input, textarea, select, summary, label';
const REPEATS = '[data-repeats], textarea, input:not([type])';

/**
 * @typedef {object} LastTap
 * @property {number} x
 * @property {number} y
 * @property {number} time
 * @property {(Element | null)[]} around The controls on and about the spot, as last seen.
 * @property {Map<Element, {until: number, timer: number}>} cooldowns
 */

/** @type {LastTap | null} */
let last = null;

/** This is decided as the finger comes down, since the screen may change again before it lifts. */
let isSecondTap = false;

/** This is true from a change to the page until its next frame. A scroll in that time was made by the page, not the player. */
let isChanging = false;

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {{x: number, y: number}} spot */
const controlsAround = ({ x, y }) => [-DRIFT_PX, 0, DRIFT_PX]
  .flatMap((across, _, steps) => steps.map((down) => controlOf(document.elementFromPoint(x + across, y + down))));

/**
 * @param {LastTap} tap
 * @param {Element} control
 * @param {number} since
 */
function startCooldown({ cooldowns }, control, since) {
  clearTimeout(cooldowns.get(control)?.timer);
  // The `disabled` attribute would drop the keyboard's focus.
  control.setAttribute('aria-disabled', 'true');
  cooldowns.set(control, { until: since + COOLDOWN_MS, timer: setTimeout(() => control.removeAttribute('aria-disabled'), COOLDOWN_MS) });
}

function forget() {
  for (const [control, { timer }] of last?.cooldowns ?? []) {
    clearTimeout(timer);
    control.removeAttribute('aria-disabled');
  }
  last = null;
}

function coolDownNewControls() {
  if (!last || performance.now() - last.time > WATCH_MS) return;
  const before = last.around;
  last.around = controlsAround(last);
  for (const [index, control] of last.around.entries()) {
    if (control && control !== before[index]) startCooldown(last, control, performance.now());
  }
}

function noteChange() {
  coolDownNewControls();
  if (!isChanging) requestAnimationFrame(() => { isChanging = false; });
  isChanging = true;
}

/** A control that the page scrolls under the finger gets a cooldown. One that the player scrolls there does not. */
function noteScroll() {
  if (isChanging) coolDownNewControls();
  else if (last) last.around = controlsAround(last);
}

/** @param {PointerEvent} event */
function detectSecondTap({ clientX, clientY, timeStamp, target }) {
  // A scroll is not reported until the next frame, and a tap can come sooner.
  if (isChanging) coolDownNewControls();
  const control = controlOf(target);
  const until = control && last?.cooldowns.get(control)?.until;
  isSecondTap = !!last && !!until && timeStamp < until
    && Math.max(Math.abs(clientX - last.x), Math.abs(clientY - last.y)) <= DRIFT_PX;
  if (!isSecondTap) forget();
}

/** @param {MouseEvent} event */
function stopSecondTap(event) {
  // A click made by a key has a `detail` of 0.
  if (!isSecondTap || event.detail === 0) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function noteTap({ clientX: x, clientY: y, timeStamp: time, target, detail }) {
  const control = controlOf(target);
  // A label passes its click on to its control, and that is still the one tap.
  if (detail === 0 || !control || last) return;
  last = { x, y, time, around: controlsAround({ x, y }), cooldowns: new Map() };
  if (!control.matches(REPEATS)) startCooldown(last, control, time);
}

export function guardTaps() {
  const first = { capture: true };
  addEventListener('pointerdown', detectSecondTap, first);
  addEventListener('mousedown', stopSecondTap, first);
  addEventListener('click', stopSecondTap, first);
  addEventListener('click', noteTap, first);
  addEventListener('click', noteChange);
  new MutationObserver(noteChange)
    .observe(document.body, { subtree: true, childList: true, attributeFilter: ['hidden', 'open', 'aria-busy'] });
  addEventListener('scroll', noteScroll);
  addEventListener('beforeinput', forget, first);
  addEventListener('keydown', (event) => {
    forget();
    // A held Enter would press each button that takes the focus in turn.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  }, first);
}
