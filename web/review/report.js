/** @file Draws a reviewed log: each module's rounds, and the cause of each strike. */

/** @import { LoggedBomb, LoggedModule, Press, PressedDeck, Review } from '../common/replies.js' */

import { hands } from '../common/cards.js';
import { button, make, unbrokenItems } from '../common/dom.js';
import { betText } from '../common/felt.js';
import { counted, placard, portList, withoutFieldNames } from '../common/words.js';
import { openWorking } from './working.js';

const OUTCOMES = { disarmed: 'Disarmed', lost: 'Lost', break_even: 'Broke even', refused: 'Refused' };

/** @type {Record<string, string>} */
const CAUSES = {
  wrong_side: 'The other hand won',
  side_bets_lost: 'Side bets lost too much',
  misstacked: 'Misstacked chips',
  no_side: 'No chip on either side',
  both_sides: 'Chips on both sides',
  outside_limits: 'Outside the table limits',
};

/** @param {Review} review */
export function summaryOf({ bombs }) {
  const modules = bombs.flatMap((bomb) => bomb.modules);
  if (modules.length === 0) return `This log has ${counted(bombs.length, 'bomb')}, and no Baccarat module.`;
  const strikes = modules.reduce((sum, module) => sum + module.strikes, 0);
  const disarmed = modules.filter((module) => module.disarmed).length;
  const others = bombs.filter((bomb) => bomb.modules.length === 0).length;
  return `${counted(modules.length, 'Baccarat module')} on ${counted(bombs.length - others, 'bomb')}: ${disarmed} disarmed, ${counted(strikes, 'strike')}.`
    + (others ? ` ${counted(others, 'other bomb')} had none.` : '');
}

/**
 * @param {Press} press
 * @param {string} title Names the press in the dialog with its working.
 */
function pressItem({ bets, outcome, causes, round, reason, deck, inputs }, title) {
  const facts = [deck && `Round ${deck.rounds_played + 1}`, ...(causes.length ? [OUTCOMES[outcome], counted(causes.length, 'strike')] : [])];
  const working = inputs
    ? button('Show the working', () => openWorking(title, reason, inputs), { 'aria-label': `Show the working of ${title}` })
    : make('p', { class: 'hint' }, 'The log does not give the edgework behind this round, so it has no working.');
  return make('li', { class: causes.length ? 'press struck' : 'press', 'data-outcome': outcome },
    make('h4', {}, causes.map((cause) => CAUSES[cause]).join(' · ') || OUTCOMES[outcome]),
    make('p', { class: 'kicker' }, facts.filter(Boolean).join(' · ')),
    make('p', { class: 'cause' }, reason),
    make('p', {}, 'Your bet: ', make('strong', {}, betText(bets) || 'no chips')),
    round ? make('div', { class: 'hands' }, ...hands(round)) : '',
    causes.length ? working : '');
}

/** @param {NonNullable<LoggedModule['unfinished']>} press */
const unfinishedItem = ({ misstacked, detail }) => make('li', { class: misstacked ? 'press struck' : 'press' },
  make('h4', {}, misstacked ? CAUSES.misstacked : 'Unfinished'), make('p', { class: 'cause' }, detail));

/** @param {PressedDeck} deck */
const deckChange = ({ color, solved_at_deck_change: solved }) => make('li', { class: 'deck-change', 'data-color': color },
  `The deck changed to ${color}, with ${counted(solved ?? 0, 'module')} solved.`);

/** @param {LoggedModule} module */
function moduleSection({ number, limits, color, disarmed, strikes, presses, unfinished }) {
  const facts = [limits && placard(limits), color && `${color} deck`, counted(strikes, 'strike'), disarmed ? 'disarmed' : 'not disarmed'];
  const items = [];
  let colorBefore = color;
  for (const [index, press] of [...presses, ...(unfinished ? [unfinished] : [])].entries()) {
    const { deck } = press;
    // A new deck always has another color. Where the log lacks the first, only solved modules show a change.
    if (deck && (colorBefore ? deck.color !== colorBefore : deck.solved_at_deck_change)) items.push(deckChange(deck));
    colorBefore = deck?.color ?? colorBefore;
    items.push('outcome' in press ? pressItem(press, `Baccarat #${number}, press ${index + 1}`) : unfinishedItem(press));
  }
  return make('div', { class: 'logged-module' },
    make('h3', {}, `Baccarat #${number} `, make('small', {}, ...unbrokenItems(facts.filter(Boolean).join(' · ')))),
    items.length ? make('ol', { class: 'presses' }, ...items) : make('p', { class: 'hint' }, 'The deck was never pressed.'));
}

/**
 * @param {LoggedBomb} bomb
 * @param {number} index
 */
function bombPanel({ edgework, warnings, modules }, index) {
  // If the edgework is missing, one of the warnings says so.
  const facts = edgework ? [edgework.serial, portList(edgework.ports), edgework.lit_indicators.includes('BOB') && 'lit BOB'] : [];
  return make('article', { class: 'panel stack' },
    make('h2', {}, `Bomb ${index + 1} `, make('small', {}, ...unbrokenItems(facts.filter(Boolean).join(' · ')))),
    make('ul', { class: 'cautions' }, ...warnings.map(({ detail }) => make('li', {}, withoutFieldNames(detail)))),
    ...modules.map(moduleSection));
}

/** @param {Review} review */
export const bombPanels = ({ bombs }) => bombs.flatMap((bomb, index) => (bomb.modules.length ? [bombPanel(bomb, index)] : []));
