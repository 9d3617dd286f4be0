/** @file The learner's chips. The module judges the order of a stack, so each chip is kept and drawn. */

import { byId, make } from '../common/dom.js';
import { chip } from '../common/felt.js';
import { dollars, titled } from '../common/words.js';

/** @typedef {Partial<Record<string, number | number[]>>} Stacks By area: the chips from the bottom up, or one amount. */

/** The most chips that are drawn of one stack. */
const SHOWN = 4;

/** @param {Stacks[string]} stack */
const chipsIn = (stack) => [stack ?? []].flat();

/**
 * The stacks with one more chip. As on the module, nothing stops a bet that it will refuse.
 * @param {Stacks} stacks
 * @param {string} area
 * @param {number} value
 * @returns {Stacks}
 */
export const withChipOnTop = (stacks, area, value) => ({ ...stacks, [area]: [...chipsIn(stacks[area]), value] });

/** @param {Stacks} stacks */
export function drawStacks(stacks) {
  for (const place of byId('drill-felt').children) {
    const area = place.getAttribute('data-area') ?? '';
    const chips = chipsIn(stacks[area]);
    if (place.getAttribute('data-chips') === chips.join()) continue;
    place.setAttribute('data-chips', chips.join());
    place.classList.toggle('staked', chips.length > 0);
    const sum = chips.length > 1 ? ` ${dollars(chips.reduce((total, value) => total + value))}` : '';
    place.replaceChildren(make('span', {}, titled(area) + sum), ' ', ...chips.slice(-SHOWN).map(chip));
  }
}
