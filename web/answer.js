/** @file The Bomb tab's answer: the bet, or why there is none. */

/** @import { Advice, FieldNote, Outlook } from './replies.js' */

import { hands } from './cards.js';
import { copy } from './clipboard.js';
import { byId, find, make, setNotice, setText } from './dom.js';
import { chip, layFelt, placed, stakeText } from './felt.js';
import { goTo } from './form.js';
import { describe } from './inputs.js';
import { counted } from './words.js';
import { offerWorking } from './working.js';

/** @type {Record<string, string>} */
const SUSPECT_NAMES = {
  lit_indicators: 'BOB', limits: 'placard', solved_at_deck_change: 'count', rounds_played: 'rounds',
};

const WITHOUT_BET = {
  needs_new_deck: ['New deck', 'This deck is spent. Note how many modules are solved as it changes color, then tap Deck changed.'],
  disarmed: ['Disarmed', 'The module is solved.'],
};

const panel = byId('answer');
const peek = byId('peek');
const drawFelt = layFelt(byId('felt'));

let link = '';

/**
 * @param {string} text
 * @param {{label: string, run: () => void}} [remedy]
 */
export const notify = (text, remedy) => setNotice('notice', text, remedy);

/** Brings the answer into view, for the eyes and for the keyboard. */
export function reveal() {
  panel.focus({ preventScroll: true });
  const isBeside = panel.offsetTop === byId('module').offsetTop;
  if (isBeside) scrollTo(0, 0);
  else panel.scrollIntoView();
}

/** @param {Advice | null} advice */
function drawBet(advice) {
  // There is no $10 chip.
  drawFelt(advice?.bet ?? {}, (amount) => (amount === 10 ? [chip(5), chip(5)] : [chip(amount)]));
  const stakes = placed(advice?.bet ?? {}).map(stakeText).join(' and ');
  byId('felt').setAttribute('aria-label', stakes ? `The table, with ${stakes}` : 'An empty table');
}

/**
 * Takes the bet off the screen.
 * @param {string} headline
 * @param {string} reason
 * @param {{retry?: boolean, discard?: boolean}} remedies
 */
export function showNoBet(headline, reason, { retry = false, discard = false } = {}) {
  // A page that shrank would scroll, and move the form under the player's finger.
  panel.style.minHeight = `${panel.offsetHeight}px`;
  byId('warnings').replaceChildren();
  setText('standing', '');
  setText('headline', headline);
  setText('instruction', reason);
  drawBet(null);
  byId('hands').replaceChildren();
  setText('twitch', '');
  byId('felt').hidden = false;
  byId('outlook').hidden = true;
  byId('retry').hidden = !retry;
  byId('discard').hidden = !discard;
  peek.className = '';
  peek.textContent = reason.length > 0 && reason.length < 80 ? reason : headline;
}

/**
 * @param {Outlook} outlook
 * @param {string} linkToIt
 */
export function showOutlook(outlook, linkToIt) {
  const { status, next, warnings, deck } = outlook;
  const [title, instruction] = status === 'ready' ? ['', next?.instruction ?? ''] : WITHOUT_BET[status];
  const stakes = placed(next?.bet ?? {});
  const lines = next
    ? stakes.map((stake) => make('span', { 'data-side': stake.area }, stakeText(stake), ' '))
    : [make('span', {}, title)];
  const standing = [
    deck.color ? `${deck.color} deck` : '',
    next && deck.rounds_played !== null ? `round ${deck.rounds_played + 1}` : '',
  ];
  const cautions = status === 'disarmed' ? [] : warnings;

  panel.style.minHeight = '';
  byId('warnings').replaceChildren(...cautions.map(({ detail }) => make('li', {}, detail)));
  setText('standing', standing.filter(Boolean).join(' · '));
  byId('headline').replaceChildren(...lines);
  setText('instruction', instruction);
  drawBet(next);
  drawSteps(outlook);
  drawSuspects(outlook.suspects);
  byId('hands').replaceChildren(...(next?.round ? hands(next.round) : []));
  byId('hands').hidden = !next?.round;
  setText('twitch', next?.twitch ?? '');
  byId('twitch-row').hidden = byId('felt').hidden = !next;
  setText('understood', describe(outlook));
  // A link holds inputs and no cards, so it would give another bet than one that follows cards.
  byId('copy-link').hidden = !next || warnings.some(({ code }) => code === 'edgework_in_doubt');
  link = linkToIt;
  setText('copied', '');
  offerWorking(outlook);
  byId('retry').hidden = byId('discard').hidden = true;
  byId('outlook').hidden = false;

  peek.className = 'ready';
  peek.replaceChildren(
    make('small', {}, cautions.length ? `Read ${counted(cautions.length, 'warning')} first ` : ''),
    `${stakes.map(stakeText).join(' + ') || title} ↓`);
}

/** @param {Outlook} outlook */
function drawSteps({ status, history }) {
  for (const id of ['solved', 'struck', 'refused']) byId(id).hidden = status !== 'ready';
  for (const id of ['next-bomb', 'same-bomb']) byId(id).hidden = status !== 'disarmed';
  byId('deck-changed').hidden = status === 'disarmed';
  byId('deck-changed').classList.toggle('primary', status === 'needs_new_deck');
  find('undo', HTMLButtonElement).disabled = history.length === 0;
  setText('step-error', '');
}

/** @param {FieldNote[]} suspects */
function drawSuspects(suspects) {
  byId('suspects').hidden = suspects.length === 0;
  byId('suspect-list').replaceChildren(...suspects.map(({ field, detail }) => {
    const check = make('button', { type: 'button', class: 'quiet' }, `Check ${SUSPECT_NAMES[field] ?? field}`);
    check.addEventListener('click', () => goTo(field));
    return make('li', { class: 'title-row' }, make('span', {}, detail), check);
  }));
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copyOut(what, text) {
  setText('copied', await copy(text) ? `${what} copied.` : `This browser would not copy it: ${text}`);
}

byId('copy-twitch').addEventListener('click', () => copyOut('Command', byId('twitch').textContent ?? ''));
byId('copy-link').addEventListener('click', () => copyOut('Link', link));
peek.addEventListener('click', reveal);

// On a phone the answer lies below the form. Until it is well on screen, a bar stands in for it.
new IntersectionObserver((entries) => {
  for (const entry of entries) peek.hidden = entry.isIntersecting;
}, { rootMargin: '0px 0px -45% 0px' }).observe(panel);
