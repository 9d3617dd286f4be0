/** What a player does on the page, and sees there. */

import assert from 'node:assert/strict';

import { shows } from './harness.js';
import { stakesFor } from './recorded.js';

const PORTS = { dvi_d: 'DVI-D', parallel: 'Parallel', ps2: 'PS/2', rj45: 'RJ-45', serial: 'Serial', stereo_rca: 'RCA' };
const RANKS = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };
const SUITS = { S: 'spades', H: 'hearts', D: 'diamonds', C: 'clubs' };

const rankOf = (card) => RANKS[card.slice(0, -1)] ?? card.slice(0, -1);

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const tap = (page, name) => button(page, name).click();
export const addPort = (page, port) => page.getByRole('button', { name: new RegExp(`^${PORTS[port] ?? 'Modded'} \\d+, add one port`) }).click();
export const choose = (page, name, value) => page.locator(`[name="${name}"][value="${value}"]`).check();

export async function pickTable(page, { min, max, color }) {
  await choose(page, 'min', min);
  await choose(page, 'max', max);
  await choose(page, 'color', color);
}

export async function tapIn(page, bomb) {
  await page.getByLabel('Serial number').fill(bomb.serial);
  for (const port of bomb.ports) await addPort(page, port);
  if (bomb.ports.length === 0) await page.getByLabel('No ports').check();
  if (bomb.bob !== undefined) await choose(page, 'bob', bomb.bob ? 'lit' : 'no');
  await pickTable(page, bomb);
}

export async function paste(page, edgework) {
  await choose(page, 'mode', 'paste');
  await page.getByRole('textbox', { name: 'Edgework' }).fill(edgework);
}

/** Reports a strike with the first two cards of each hand. */
export async function strike(page, { player, banker }) {
  await tap(page, 'Struck');
  for (const card of [...player.slice(0, 2), ...banker.slice(0, 2)]) await tap(page, rankOf(card));
  await page.locator('#struck-dialog').waitFor({ state: 'hidden' });
}

export const cardsIn = (page, selector) =>
  page.locator(`${selector} .card`).evaluateAll((cards) => cards.map((card) => card.ariaLabel));

/** Waits for the bet on a recorded round, and for that round's cards. Seen ranks may not settle suits. */
export async function showsBet(page, round, min, { suits = true } = {}) {
  const names = [...round.player, ...round.banker].map((card) => rankOf(card) + (suits ? ` of ${SUITS[card.at(-1)]}` : ''));
  const isShown = ([expected, withSuits]) => expected === [...document.querySelectorAll('#hands .card')]
    .map(({ ariaLabel }) => (withSuits ? ariaLabel : ariaLabel.split(' ')[0])).join();
  await page.waitForFunction(isShown, [names.join(), suits]).catch(async () =>
    assert.fail(`expected ${names}, and the page shows:\n${await page.locator('#answer').innerText()}`));
  await shows(page, '#headline', stakesFor(round.winner, min).join(' '));
}

export async function assertNoBet(page) {
  assert.doesNotMatch(await page.locator('#headline').textContent(), /\$/);
  assert.doesNotMatch(await page.locator('#instruction').textContent(), /chip on/);
  assert.doesNotMatch(await page.locator('#peek').textContent(), /\$\d+ on/);
  assert.equal(await page.locator('#felt .chip, #hands .card').count(), 0);
}

/** Holds back the answer to the next request that matches, until `release` is called. */
export async function holdAnswer(page, pattern) {
  let arrive;
  let release;
  const arrived = new Promise((resolve) => { arrive = resolve; });
  const released = new Promise((resolve) => { release = resolve; });
  await page.route(pattern, async (route) => {
    const response = await route.fetch();
    arrive(route.request());
    await released;
    await route.fulfill({ response });
  }, { times: 1 });
  return {
    arrived,
    async release() {
      release();
      await (await (await arrived).response()).finished();
    },
  };
}
