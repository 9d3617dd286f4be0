/** @file The roads (baccarat's five scoreboards), the ask road, and the past round that a tap on the bead plate opens. */

/** @import { RoadMark, Roads, SettledRound } from '../common/replies.js' */

import { hands } from '../common/cards.js';
import { button, byId, fill, find, make, onPress, setText, show } from '../common/dom.js';
import { counted, titled } from '../common/words.js';
import { resultOf, settlementOf } from './table.js';

const DERIVED = { big_eye_boy: 'Big eye boy', small_road: 'Small road', cockroach_pig: 'Cockroach pig' };

const SIDES = /** @type {const} */ (['banker', 'player']);

const dialog = find('round-dialog', HTMLDialogElement);

/** @type {SettledRound[]} */
let rounds = [];
let opened = 0;

/** @param {number} index */
function openRound(index) {
  const settled = rounds[index];
  if (!settled) return;
  opened = index;
  setText('round-title', `Round ${index + 1} of ${rounds.length}`);
  fill('past-round', settled, () => [
    make('div', { class: 'hands' }, ...hands(settled.status === 'complete' ? settled.round : null)),
    make('h3', {}, resultOf(settled)),
    ...settlementOf(settled),
  ]);
  if (!dialog.open) dialog.showModal();
}

/** @param {RoadMark} mark */
const pairsOf = (mark) => SIDES.filter((side) => mark[`${side}_pair`]);

/**
 * @param {RoadMark} mark
 * @param {number} index
 */
function bead(mark, index) {
  const { winner = '' } = mark;
  const label = [`Round ${index + 1}`, rounds[index] ? resultOf(rounds[index]) : '', ...pairsOf(mark).map((side) => `${titled(side)} pair`)].join(', ');
  // The plate is one tab stop. The dialog's Earlier and Later buttons reach the other rounds.
  const tabindex = index === rounds.length - 1 ? '0' : '-1';
  return button(titled(winner)[0], () => openRound(index), { 'data-side': winner, 'aria-label': label, tabindex });
}

/** @param {RoadMark} mark */
const ring = ({ winner, color = '', ties }) =>
  make('span', winner ? { 'data-side': winner } : { 'data-mark': color }, ties ? String(ties) : '');

/**
 * A road in words, by its streaks.
 * @param {RoadMark[]} marks
 */
function spoken(marks) {
  const streaks = marks.map(({ winner, color }) => `${winner ?? color} `).join('').match(/(\w+ )\1*/g) ?? [];
  const last = streaks.slice(-6).map((streak) => `${streak.split(' ').length - 1} ${streak.split(' ')[0]}`);
  return `${counted(marks.length, 'mark')}${last.length ? `, ending ${last.join(', ')}` : ''}`;
}

/**
 * @param {string} name
 * @param {string} title
 * @param {RoadMark[]} marks
 */
function road(name, title, marks) {
  const isPlate = name === 'bead_plate';
  const grid = make('div', { class: 'marks' }, ...marks.map((mark, index) => {
    const element = isPlate ? bead(mark, index) : ring(mark);
    element.append(...pairsOf(mark).map((side) => make('i', { class: 'pair', 'data-side': side })));
    element.style.gridArea = `${mark.row + 1} / ${mark.column + 1}`;
    return element;
  }));
  /** @type {Record<string, string>} A box that scrolls needs a tab stop. */
  const reading = isPlate ? { role: 'group', 'aria-label': title } : { role: 'img', 'aria-label': `${title}: ${spoken(marks)}`, tabindex: '0' };
  return make('div', { class: 'road', 'data-road': name },
    make('h3', {}, `${title} `, make('small', {}, isPlate ? 'Tap a round to read it' : '')),
    make('div', { class: 'paper', ...reading }, grid));
}

/**
 * The mark that each derived road would get if a side won next.
 * @param {Roads} roads
 */
const askRoad = ({ next }) => make('div', { id: 'ask-road', role: 'group', 'aria-label': 'Ask road' }, ...SIDES.map((side) => make('p', { 'data-side': side },
  `If ${titled(side)} wins `,
  ...Object.entries(DERIVED).map(([name, title]) => make('span', { 'data-road': name, role: 'img', 'aria-label': `${title}: ${next[side][name] ?? 'no mark'}` },
    make('span', { 'data-mark': next[side][name] ?? 'none' }))))));

/** @param {Roads} roads */
const maps = (roads) => [
  road('big_road', 'Big road', roads.big_road),
  askRoad(roads),
  ...Object.entries(DERIVED).map(([name, title]) => road(name, title, roads[name])),
  road('bead_plate', 'Bead plate', roads.bead_plate),
];

/**
 * @param {Roads | 'failed' | null} roads
 * @param {SettledRound[]} history
 */
export function drawRoads(roads, history) {
  rounds = history;
  show('roads', roads && history.length);
  show('roads-failed', roads === 'failed');
  show('roads-key', roads !== 'failed');
  const before = byId('road-maps').firstChild;
  fill('road-maps', roads, () => (roads && roads !== 'failed' ? maps(roads) : []));
  if (byId('road-maps').firstChild === before) return;
  for (const paper of byId('road-maps').querySelectorAll('.paper')) paper.scrollLeft = paper.scrollWidth;
}

onPress('earlier-round', () => openRound(opened - 1));
onPress('later-round', () => openRound(opened + 1));
