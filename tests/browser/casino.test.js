import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, inSight, shows, useSite } from './harness.js';
import { cutOff, loseAnswer } from './network.js';
import { area, button, cardsIn, choose, sitDown, tap } from './player.js';

const site = useSite();

/** The sums in these tests are worked out from the cards that each seed deals. */
const backBanker = (t, seed, refusals) => sitDown(site, t, { seed, refusals });

const sideBet = (page, name) => page.getByRole('checkbox', { name, exact: true });

/** Waits for the last round's table of bet, stake and result. */
async function showsSettlement(page, ...rows) {
  await shows(page, '#settlement tbody', rows.flat().join(''));
  assert.deepEqual(await page.locator('#settlement thead th').allTextContents(), ['Bet', 'Stake', 'Result']);
}

test('a full shoe has the published odds', async (t) => {
  const page = await site.visit(t, '/#play');
  await shows(page, '#odds tr:nth-child(1)', /Player144\.62%1\.24%/);
  await shows(page, '#odds tr:nth-child(2)', /Banker0\.9545\.86%1\.06%/);
  await shows(page, '#odds tr:nth-child(3)', /Tie89\.52%14\.36%/);
});

test('an insured round survives a reload, and pays when the bet loses', async (t) => {
  const { page } = await backBanker(t, 8);
  const oddsBefore = await page.locator('#odds').innerText();
  await tap(page, 'Deal');
  // Banker's 7 against 0 is insured at 4 to 1.
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
  await page.reload();
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
  assert.deepEqual(await cardsIn(page, '#casino-hands'), ['7 of spades', '3 of spades', '7 of diamonds', 'King of clubs']);

  for (const stake of ['101', 'all']) {
    await page.getByLabel('Stake in dollars').fill(stake);
    await tap(page, 'Insure');
    await shows(page, '#stake-error', 'Give whole dollars from $1 to $100, or tap No insurance.');
  }
  await page.getByLabel('Stake in dollars').fill('30');
  await tap(page, 'Insure');
  // Player draws a 9 and wins.
  await showsSettlement(page, ['Banker', '$100', '−$100'], ['Insurance, 4 to 1', '$30', '+$120']);
  await shows(page, '#round-result', 'Player wins: +$20');
  await shows(page, '#shoe-net', '+$20');
  await inSight(page, '#settlement');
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
  await showsSettlement(page, ['Banker', '$105', '+$99.75'], ['Tie', '$5', '−$5']);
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

test('the second offer says that it is, looks different, and shows the insurance already bought', async (t) => {
  const { page } = await backBanker(t, 23);
  await tap(page, 'Deal');
  await page.getByLabel('Stake in dollars').fill('20');
  const color = () => page.locator('#insurance').evaluate((form) => getComputedStyle(form).backgroundColor);
  const first = await color();
  assert.ok(await page.locator('#offer-number').isHidden());
  await tap(page, 'Insure');
  // Banker's 6 stands against 5, and then against 2.
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
  await shows(page, '#insured', 'You hold $20 on Banker at 3 to 1, from the first offer.');
  await shows(page, '#offer-number', 'Second offer: Player drew 7');
  assert.notEqual(await color(), first);
  await assertUsable(page);
});

test('a finished shoe and an expired one both give way to a new one', async (t) => {
  const { page, shoe } = await backBanker(t, 8, ['412', '404']);
  while ((await site.api('POST', `${shoe}/rounds`)).status === 'ready');
  await tap(page, 'Deal');
  await shows(page, '#casino-notice', /already moved on/);
  await shows(page, '#cut-card', /finished/);
  const [created] = await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'Shuffle a new shoe')]);
  await shows(page, '#shoe-facts', /, 0 rounds played/);

  await site.api('DELETE', `casino/shoes/${(await created.json()).id}`);
  await tap(page, 'Deal');
  await shows(page, '#casino-notice', /expired/);
  await tap(page, 'Deal');
  await shows(page, '#offer-title', 'Insure Banker at 4 to 1?');
});

test('New shoe says how the last one stood, and has a way back to it', async (t) => {
  const { page } = await backBanker(t, 8);
  await tap(page, 'Deal');
  await tap(page, 'No insurance');
  await shows(page, '#shoe-net', '−$100');
  await tap(page, 'New shoe');
  await shows(page, '#casino-notice', /stood at −\$100 after 1 round/);
  await shows(page, '#shoe-net', '$0');
  await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'New shoe')]);
  await page.reload();
  await shows(page, '#shoe-facts', /, 0 rounds played/);
  await tap(page, 'Last shoe');
  await shows(page, '#shoe-net', '−$100');
});

test('a round whose answer was lost is not dealt twice', async (t) => {
  const { page } = await backBanker(t, 8, ['ERR_FAILED', '412']);
  await page.getByLabel('Offer insurance').uncheck();
  await loseAnswer(page, '**/rounds');
  await tap(page, 'Deal');
  await shows(page, '#casino-notice', /did not answer/);
  await inSight(page, '#casino-notice');
  await tap(page, 'Deal');
  await shows(page, '#shoe-facts', /, 1 round played/);
});

test('house rules and side bets have their published edges, their names and their pay tables', async (t) => {
  const page = await site.visit(t, '/#play');
  await page.getByText('Shoe options').click();
  await page.getByLabel('House rules', { exact: true }).selectOption({ label: 'EZ Baccarat' });
  await page.getByLabel('Tie pays').fill('9');
  for (const name of ['Either Pair', 'Dragon 7', 'Lucky 6']) await sideBet(page, name).check();
  for (const row of [/^Banker1.*%1\.02%$/, /^Tie99.*%4\.84%$/, /^Dragon 740.*%7\.61%$/, /^Lucky 612–20.*%16\.68%$/, /^Either Pair5.*%13\.71%$/]) await shows(page, '#odds tr', row);
  assert.deepEqual(await page.locator('#side-bets .area').allInnerTexts(), ['Either Pair', 'Dragon 7', 'Lucky 6']);
  await shows(page, '#house', 'Rules: EZ');
  await page.getByText('Pay tables').click();
  await shows(page, '#pay-tables', /three-card 7 only returns the stake.*Dragon 7Pays 40 to 1.*Lucky 6Pays 12 to 1.*Pays 20 to 1/);
  await assertUsable(page);
});

test('a shoe is dealt by its rules, its options and seed outlast a reload, and a side bet that goes takes its chips', async (t) => {
  const { page } = await sitDown(site, t, {
    seed: 2,
    async setOptions(options) {
      await options.locator('#banker').selectOption('half_on_six');
      await sideBet(options, 'Panda 8').check();
    },
  });
  await page.reload();
  await shows(page, '#shoe-facts', /Seed 2\.$/);
  await area(page, 'panda_8').click();
  await tap(page, 'Deal');
  await tap(page, 'No insurance');
  // Banker's 5 beats Player's 3, with no commission.
  await showsSettlement(page, ['Banker', '$100', '+$100'], ['Panda 8', '$100', '−$100']);

  await page.getByText('Shoe options').click();
  assert.deepEqual([await page.getByLabel('Seed').inputValue(), await page.locator('#banker').inputValue()], ['2', 'half_on_six']);
  await page.getByLabel('Seed').fill('');
  await sideBet(page, 'Panda 8').uncheck();
  await shows(page, '#options-note', /for the next shoe/);
  await tap(page, 'New shoe');
  await shows(page, '#shoe-facts', /0 rounds played\.$/);
  await sideBet(page, 'Panda 8').check();
  await tap(page, 'New shoe');
  await area(page, 'panda_8').waitFor();
  assert.deepEqual(await page.locator('#casino-felt .staked').allTextContents(), ['Banker $100']);
});

test('an option that is refused is named beside its box, in sight and in a player’s words', async (t) => {
  const page = await site.visit(t, '/#play');
  await page.getByText('Shoe options').click();
  await page.getByLabel('Tie pays').fill('99');
  await page.getByLabel('Seed').fill('9'.repeat(21));
  await shows(page, '#tie_pays-error', 'Give a whole number from 1 to 50.');
  await shows(page, '#seed-error', /^Give a whole number of up to 19 digits/);
  await page.getByText('Shoe options').click();
  await tap(page, 'Deal');
  await inSight(page, '#tie_pays-error');
  assert.doesNotMatch(await page.locator('#casino').innerText(), /_|\d{7}/);
});

test('roads that fail to load say so, and can be asked for again', async (t) => {
  const { page } = await backBanker(t, 8, ['ERR_FAILED']);
  await cutOff(page, '**/roads');
  await tap(page, 'Deal');
  await tap(page, 'No insurance');
  await shows(page, '#roads', /did not load/);
  await page.unrouteAll();
  await tap(page, 'Load the roads');
  await shows(page, '[data-road=bead_plate] button', 'P');
});

test('the roads are drawn where the service puts them, and a bead opens its round', async (t) => {
  const { page, shoe } = await backBanker(t, 8);
  await tap(page, 'Deal');
  await tap(page, 'Insure');
  await shows(page, '[data-road=bead_plate] button', 'P');
  for (let round = 1; round < 40; round++) await site.api('POST', `${shoe}/rounds`);
  await page.reload();
  await button(page, 'Round 1, Player wins: $0').click();
  assert.deepEqual(await cardsIn(page, '#past-round'), ['7 of spades', '3 of spades', '9 of spades', '7 of diamonds', 'King of clubs']);
  await shows(page, '#past-round', /Banker\$100−\$100Insurance, 4 to 1\$25\+\$100/);
  await tap(page, 'Later');
  await shows(page, '#round-title', 'Round 2 of 40');
  await tap(page, 'Close');

  const roads = await site.api('GET', `${shoe}/roads`);
  for (const [name, marks] of Object.entries(roads).filter(([key]) => key !== 'next')) {
    const drawn = await page.locator(`[data-road=${name}] .marks`).evaluate((grid) => {
      const { left, top, height } = grid.getBoundingClientRect();
      const cell = (distance) => Math.floor(distance / (height / 6));
      return [...grid.children].map((mark) => {
        const box = mark.getBoundingClientRect();
        return [cell(box.left - left), cell(box.top - top), mark.dataset.side ?? mark.dataset.mark];
      });
    });
    assert.ok(marks.length > 10);
    assert.deepEqual(drawn, marks.map(({ column, row, winner, color }) => [column, row, winner ?? color]), name);
  }
});
