/** The main flow of each tab, in Firefox. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { shows, useSiteInFirefox } from './harness.js';
import { area, choose, chooseLog, paste, showsBet, strike, tap, tapIn } from './player.js';
import { EXAMPLE, LOGS, logOf } from './recorded.js';

const site = useSiteInFirefox();

test('a bomb is tapped in, struck, reloaded and solved', async (t) => {
  const page = await site.visit(t);
  assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
  await tapIn(page, EXAMPLE.bomb);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await strike(page, EXAMPLE.rounds[0]);
  await page.reload();
  await showsBet(page, EXAMPLE.rounds[1], 25);
  await tap(page, 'Solved');
  await shows(page, '#headline', 'Disarmed');
});

test('a mistyped paste is marked, and mended by one tap', async (t) => {
  const page = await site.visit(t);
  await paste(page, 'AB3CD7 [DVI, RJ] [Paralel, Serial] 25-5000 red');
  await shows(page, '#edgework-marks mark', 'Paralel');
  await page.locator('#edgework-doubts button').first().click();
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a practice bomb shows its answer, and a log is reviewed', async (t) => {
  const page = await site.visit(t, '/#practice');
  await tap(page, 'Show the answer');
  await shows(page, '#practice', /first index is \d+|unshuffled/i);
  await page.getByRole('tab', { name: 'Review' }).click();
  await chooseLog(page, logOf(LOGS[0]));
  await shows(page, '#review-summary', /2 Baccarat modules/);
});

test('a round is dealt and insured, and a real shoe is followed', async (t) => {
  const page = await site.visit(t, '/#play');
  await page.getByText('Shoe options').click();
  await page.getByLabel('Seed').fill('8');
  await choose(page, 'chip', 100);
  await area(page, 'banker').click();
  await tap(page, 'Deal');
  await tap(page, 'Insure');
  // Banker's 7 is insured for $25 at 4 to 1, and loses to a 9.
  await shows(page, '#round-result', 'Player wins: $0');
  await choose(page, 'casino-mode', 'follow');
  for (const name of ['9', '2', 'King', '3', 'Banker won']) await tap(page, name);
  await shows(page, '[data-road=bead_plate] .marks', 'PB');
});
