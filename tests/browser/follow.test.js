/** Following a real shoe on the Casino tab. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, inSight, shows, useSite } from './harness.js';
import { cutOff, holdAnswer, loseAnswer } from './network.js';
import { cardsIn, choose, doubleTap, button, tap } from './player.js';

const site = useSite();

async function follow(t, options) {
  const page = await site.visit(t, '/#play', options);
  await choose(page, 'casino-mode', 'follow');
  await shows(page, '#keypad-status', /^Round 1/);
  return page;
}

async function tapAll(page, ...names) {
  for (const name of names) await page.locator('#keypad').getByRole('button', { name, exact: true }).click();
}

const beadsIn = (page) => page.locator('[data-road=bead_plate] button').allTextContents();
const percent = (share) => `${(Math.abs(share) * 100).toFixed(2)}%`;

test('ranks go to the hands as they come, with insurance’s value and each edge for the cards that are left', async (t) => {
  const page = await follow(t);
  await shows(page, '#edges', /Player edge 1\.24%Banker edge 1\.06%Tie edge 14\.36%/);
  await tapAll(page, '2', '6', '3', 'King');
  // Banker's 6 leads Player's 5, who draws.
  const { insurance_offers: [offer] } = await site.api('POST', 'casino/rounds', { cards: '2 6 3 K' });
  await shows(page, '#insurance-value', `Insurance on Banker pays 3 to 1. Chance ${percent(offer.probability)}, expected return +${percent(offer.expected_value)}.`);
  await shows(page, '#keypad-status', 'Next card: Player');
  assert.deepEqual(await cardsIn(page, '#casino-hands'), ['2', '3', '6', 'King']);
  for (const part of ['#casino-hands', '#insurance-value', '#edges', '#rank-keys', '#winner-keys']) await inSight(page, part);
  await assertUsable(page);

  await tapAll(page, '4');
  await shows(page, '#round-result', 'Player wins');
  await page.reload();
  await shows(page, '#shoe-facts', '8 decks, 411 cards not seen, 1 round played.');
  const { expected_value: values } = await site.api('POST', 'casino/odds', { removed: '2 6 3 K 4' });
  assert.deepEqual(await page.locator('#odds td:last-child').allTextContents(), Object.values(values).map(percent));
  await tapAll(page, 'Undo');
  await shows(page, '#keypad-status', 'Next card: Player');
  assert.ok(await page.locator('#roads').isHidden());
});

test('winners alone make the roads and the ask road, with the keys still under the thumb', async (t) => {
  const page = await follow(t, { colorScheme: 'dark' });
  await doubleTap(page, button(page, 'Banker won'));
  await tapAll(page, 'Player won', 'Banker won', 'Banker won');
  await shows(page, '#keypad-status', /^Round 6/);
  await page.locator('[data-road=bead_plate] button').nth(4).waitFor();
  assert.deepEqual(await beadsIn(page), [...'BBPBB']);
  // The streaks are 2, 1 and 2. A third Banker runs on past the 1, as it did already, and newly past the first 2.
  assert.deepEqual(await page.locator('#ask-road [role=img]').evaluateAll((marks) => marks.map(({ ariaLabel }) => ariaLabel.split(': ')[1])),
    ['red', 'blue', 'no mark', 'blue', 'red', 'no mark']);
  await shows(page, '#shoe-facts', /416 cards not seen/);
  await page.locator('#odds').scrollIntoViewIfNeeded();
  await inSight(page, '#winner-keys');
  await assertUsable(page);
  await page.locator('[data-road=bead_plate] button').first().click();
  await shows(page, '#past-round', /Banker wins, cards not seen/);
});

test('a keyboard enters cards and winners, and pairs are marked on both roads', async (t) => {
  const page = await follow(t);
  // Player's 4 4 is a natural 8. Then Banker's 9 9 is one, against 10 A.
  await page.keyboard.type('424kt9a9=p');
  await page.keyboard.press('Backspace');
  await shows(page, '#shoe-facts', /408 cards not seen, 3 rounds/);
  await button(page, 'Round 3, Tie, cards not seen').waitFor();
  await button(page, 'Round 1, Player wins, Player pair').waitFor();
  for (const road of ['bead_plate', 'big_road']) {
    assert.deepEqual(await page.locator(`[data-road=${road}] .pair`).evaluateAll((dots) => dots.map((dot) => [dot.parentNode.dataset.side, dot.dataset.side])),
      [['player', 'player'], ['banker', 'banker']]);
  }
});

test('taps that outrun the service, or whose answers are lost, each count once and in order', async (t) => {
  const page = await follow(t, { refusals: ['ERR_FAILED', '412'] });
  const slow = await holdAnswer(page, '**/cards');
  await tapAll(page, '2', '6', '7', 'Undo', '3');
  await shows(page, '#keypad-status', 'Sending 2, 6, 3…');
  await slow.release();
  await shows(page, '#keypad-status', 'Next card: Banker');
  await loseAnswer(page, '**/cards');
  await tapAll(page, 'King');
  await shows(page, '#keypad-status', /Not sent yet: K/);
  await assertUsable(page);
  await cutOff(page);
  await tapAll(page, '4');
  await shows(page, '#keypad-status', /Not sent yet: K, 4/);
  await page.unrouteAll();
  await page.reload();
  await shows(page, '#round-result', 'Player wins');
  assert.deepEqual(await cardsIn(page, '#casino-hands'), ['2', '3', '4', '6', 'King']);
});

test('a card that the shoe cannot hold, and a winner in the middle of a round, are refused at the keys', async (t) => {
  const page = await follow(t, { refusals: ['409', '422'] });
  await tap(page, 'Rules: Commission');
  await page.getByLabel('House rules', { exact: true }).selectOption({ label: 'EZ Baccarat' });
  await page.getByLabel('Decks').fill('1');
  await page.getByLabel('Results so far').fill('BBP');
  await page.getByLabel('Burned cards').pressSequentially('K K K');
  await assertUsable(page);
  await tap(page, 'New shoe');
  await shows(page, '#shoe-facts', '1 deck, 49 cards not seen, 3 rounds played.');
  await shows(page, '#house', 'Rules: EZ');
  await tapAll(page, 'King', 'King');
  await shows(page, '#keypad-status', /^Not recorded: K\. .*K/);
  await tapAll(page, 'Tie');
  await shows(page, '#keypad-status', /^Not recorded: Tie\. This round has cards already/);
  await shows(page, '#shoe-facts', /48 cards not seen/);
});

test('a followed shoe and a dealt one are both kept', async (t) => {
  const page = await follow(t);
  await tapAll(page, 'Tie');
  await shows(page, '#round-result', /^Tie/);
  await choose(page, 'casino-mode', 'play');
  await tap(page, 'Deal');
  await shows(page, '#shoe-facts', /cards left, 1 round/);
  await choose(page, 'casino-mode', 'follow');
  await shows(page, '#shoe-facts', /416 cards not seen, 1 round/);
});
