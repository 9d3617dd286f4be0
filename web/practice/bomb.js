/** @file Draws a bomb to practise on: its widgets, and the module's placard and deck. */

/** @import { PracticeBomb, Understood } from '../common/replies.js' */

import { make } from '../common/dom.js';
import { counted, placard, portList } from '../common/words.js';

/**
 * The widgets of a Twitch Plays line: `3B 2H // *BOB FRK // [Parallel, Serial] [Empty] // AB3CD7`.
 * @param {string} line
 */
function widgetsIn(line) {
  const groups = line.split('//').map((group) => group.trim());
  const indicators = groups.find((group) => /^(\*?[A-Z]{3}\b ?)+$/.test(group))?.split(' ') ?? [];
  const plates = [...line.matchAll(/\[(.*?)\]/g)].map(([, ports]) => (ports === 'Empty' ? [] : ports.split(', ')));
  return { indicators, plates };
}

/** @param {string} label With a star if it is lit. */
function indicator(label) {
  const isLit = label.startsWith('*');
  return make('span', { class: isLit ? 'indicator lit' : 'indicator' },
    make('span', { class: 'visually-hidden' }, isLit ? 'Lit ' : 'Unlit '), label.replace('*', ''));
}

/** @param {string[]} ports */
const plate = (ports) => make('span', { class: 'plate' },
  ...(ports.length ? ports.flatMap((port) => [make('span', { class: 'port' }, port), ' ']) : ['Empty plate']));

/** @param {PracticeBomb} bomb */
export function bombFace({ inputs, edgework }) {
  const { serial, limits, color, solved_at_deck_change: solved, rounds_played: rounds } = inputs;
  const { indicators, plates } = widgetsIn(edgework);
  const story = [
    solved === undefined ? 'This is the first deck.' : `This deck appeared with ${counted(solved, 'module')} solved.`,
    rounds ? `It has dealt ${counted(rounds, 'round')}, so round ${rounds + 1} is next.` : 'It has dealt no cards.',
  ];
  return [
    make('div', { class: 'widgets' },
      make('span', { class: 'serial-tag' }, make('small', {}, 'Serial # '), make('b', {}, serial)),
      ...indicators.map(indicator),
      ...(plates.length ? plates.map(plate) : [make('span', { class: 'plate' }, 'No port plates')])),
    make('div', { class: 'table' },
      make('span', { class: 'placard' }, make('small', {}, 'Table limits '), make('b', {}, placard(limits))),
      make('span', { class: 'deck', 'data-color': color }, `${color} deck`),
      make('p', {}, story.join(' '))),
  ];
}

/**
 * A bomb in a line, with its lit indicators.
 * @param {Understood} inputs
 */
export function bombLine(inputs) {
  const { serial, ports, lit_indicators: lit, limits, color, solved_at_deck_change: solved, rounds_played: rounds } = inputs;
  return [
    serial, portList(ports), lit.length > 0 && `lit ${lit.join(', ')}`, placard(limits), color,
    solved !== undefined && `${solved} solved`, !!rounds && `round ${rounds + 1}`,
  ].filter(Boolean).join(' · ');
}
