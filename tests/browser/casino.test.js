import assert from 'node:assert/strict';
import { test } from 'node:test';

import { shows, useSite } from './harness.js';
import { cardsIn, choose, tap } from './player.js';

const site = useSite();

const area = (page, name) => page.locator(`#casino-felt [data-area=${name}]`);

/** A seed deals the same shoe in every release. The sums in the tests are worked out from its cards. */
async function backBanker(t, seed, refusals = []) {
  const page = await site.visit(t, '/', { refusals });
  await page.getByRole('tab', { name: 'Casino' }).click();
  await page.getByText('Shoe options').click();
  await page.getByLabel('Seed').fill(String(seed));
  const [created] = await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'New shoe')]);
  await shows(page, '#shoe-facts', /8 decks, \d+ cards left/);
  await choose(page, 'chip', 100);
  await area(page, 'banker').click();
  return { page, shoe: site.url(created.headers().location) };
}

test('a full shoe has the published odds', async (t) => {
  const page = await site.visit(t, '/#play');
  await shows(page, '#odds tr:nth-child(1)', /Player1 to 144\.62%−1\.24%/);
  await shows(page, '#odds tr:nth-child(2)', /Banker0\.95 to 145\.86%−1\.06%/);
  await shows(page, '#odds tr:nth-child(3)', /Tie8 to 19\.52%−14\.36%/);
});

test('an insured round survives a reload, and pays when the bet loses', async (t) => {
  const { page } = await backBanker(t, 8, ['422']);
  const oddsBefore = await page.locator('#odds').innerText();
  await tap(page, 'Deal');
  // Banker's 7 against 0 is insured at 4 to 1.
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
  await page.reload();
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
  assert.deepEqual(await cardsIn(page, '#casino-hands'), ['7 of spades', '3 of spades', '7 of diamonds', 'King of clubs']);

  await page.getByLabel('Stake in dollars').fill('101');
  await tap(page, 'Insure');
  await shows(page, '#stake-error', /\$100/);
  await page.getByLabel('Stake in dollars').fill('30');
  await tap(page, 'Insure');
  // Player draws a 9 and wins.
  await shows(page, '#settlement', 'Banker −$100, Insurance +$120');
  await shows(page, '#round-result', 'Player wins: +$20');
  await shows(page, '#shoe-net', '+$20');
  await shows(page, '#road', 'P');
  assert.notEqual(await page.locator('#odds').innerText(), oddsBefore);
});

test('declined insurance costs nothing, and Banker pays less its commission', async (t) => {
  const { page } = await backBanker(t, 2);
  await choose(page, 'chip', 5);
  await area(page, 'banker').click();
  await area(page, 'tie').click();
  await tap(page, 'Deal');
  // Banker's 5 against 0, and Player then draws a 3.
  await shows(page, '#offer-title', 'Insure Banker at 2 to 1?');
  await tap(page, 'No insurance');
  await shows(page, '#settlement', 'Banker +$99.75, Tie −$5');
  await shows(page, '#shoe-net', '+$94.75');
});

test('backing Player takes the chips off Banker, and insurance can be switched off', async (t) => {
  const { page } = await backBanker(t, 8);
  await area(page, 'player').click();
  assert.deepEqual(await page.locator('#casino-felt .staked').allTextContents(), ['Player $100']);
  await area(page, 'banker').click();
  await page.getByLabel('Offer insurance').uncheck();
  await tap(page, 'Deal');
  await shows(page, '#round-result', 'Player wins: −$100');
});

test('a finished shoe and an expired one both give way to a new one', async (t) => {
  const { page, shoe } = await backBanker(t, 8, ['412', '404']);
  while ((await fetch(`${shoe}/rounds`, { method: 'POST' }).then((reply) => reply.json())).status === 'ready');
  await tap(page, 'Deal');
  await shows(page, '#casino-notice', /already moved on/);
  await shows(page, '#shoe-facts', /finished/);
  const [created] = await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'Shuffle a new shoe')]);
  await shows(page, '#shoe-facts', /, 0 rounds played/);

  await fetch(site.url(created.headers().location), { method: 'DELETE' });
  await tap(page, 'Deal');
  await shows(page, '#casino-notice', /expired/);
  await tap(page, 'Deal');
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
});
