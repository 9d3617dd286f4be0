/** What a player does on the page, and sees there. */

import assert from 'node:assert/strict';

import { shows } from './harness.js';
import { EXAMPLE, stakesFor } from './recorded.js';

const PORTS = { dvi_d: 'DVI-D', parallel: 'Parallel', ps2: 'PS/2', rj45: 'RJ-45', serial: 'Serial', stereo_rca: 'RCA' };
const RANKS = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };
const SUITS = { S: 'spades', H: 'hearts', D: 'diamonds', C: 'clubs' };

export const rankOf = (card) => RANKS[card.slice(0, -1)] ?? card.slice(0, -1);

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
    assert.fail(`expected ${names}, and the page shows ${JSON.stringify(await page.locator('#answer').innerText())}`));
  await shows(page, '#headline', stakesFor(round.winner, min).join(' '));
}

export async function assertNoBet(page) {
  assert.doesNotMatch(await page.locator('#headline').textContent(), /\$/);
  assert.doesNotMatch(await page.locator('#instruction').textContent(), /chip on/);
  assert.doesNotMatch(await page.locator('#bet-bar').textContent(), /\$\d+ on/);
  assert.equal(await page.locator('#felt .chip, #hands .card').count(), 0);
}

/** Opens the worked example and reports its first round. Returns the page and the session's route. */
export async function inSecondRound(site, t, refusals = []) {
  const page = await site.visit(t, EXAMPLE.link, { refusals });
  const [created] = await Promise.all([page.waitForResponse('**/v1/sessions'), strike(page, EXAMPLE.rounds[0])]);
  await showsBet(page, EXAMPLE.rounds[1], 25);
  return { page, session: `sessions/${(await created.json()).id}` };
}

export const recordedIn = (page) => page.locator('#history li').allTextContents();

/**
 * Taps a control, waits for `between`, and taps the same spot again. The taps carry their own
 * times, as a finger's do, so they are `gapMs` apart however busy the machine is. Returns the text
 * of the control that the second one landed on.
 */
export async function doubleTap(page, control, between = async () => {}, { gapMs = 150, touch = false } = {}) {
  await control.and(page.locator(':not([aria-disabled=true])')).hover();
  const box = await control.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const devtools = await page.context().newCDPSession(page);
  const tapAt = async (ms, drift) => {
    const [timestamp, point] = [ms / 1000, { x: x + drift, y: y + drift }];
    if (touch) {
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [point], timestamp });
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    } else {
      for (const type of ['mousePressed', 'mouseReleased']) {
        await devtools.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1, timestamp });
      }
    }
  };
  const start = Date.now();
  await tapAt(start, 0);
  await between();
  // The finger drifts a little, and onto a control if it is between two.
  const [drift, under] = await page.evaluate(([left, top]) => [3, -9, 12]
    .map((by) => [by, document.elementFromPoint(left + by, top + by)?.closest('button, label, summary')?.textContent.trim()])
    .find(([, text]) => text !== undefined) ?? [3], [x, y]);
  await tapAt(start + gapMs, drift);
  await devtools.detach();
  return under;
}

export const area = (page, name) => page.locator(`#casino-felt [data-area=${name}]`);

/**
 * Shuffles a shoe and puts $100 on Banker. A seed deals the same shoe in every release.
 * Returns the page and the shoe's route.
 */
export async function sitDown(site, t, { seed, refusals = [], setOptions = () => {} }) {
  const page = await site.visit(t, '/#play', { refusals });
  await page.getByText('Shoe options').click();
  await page.getByLabel('Seed').fill(String(seed));
  await setOptions(page);
  const [created] = await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'New shoe')]);
  await shows(page, '#shoe-facts', /cards left/);
  await choose(page, 'chip', 100);
  await area(page, 'banker').click();
  return { page, shoe: `casino/shoes/${(await created.json()).id}` };
}

/** Makes the Practice tab's bombs one whose rounds are recorded. */
export function dealForPractice(page, { bomb: { serial, ports, min, max, color }, edgework, played }) {
  const inputs = { serial, ports, lit_indicators: [], limits: { min, max }, color, rounds_played: played };
  return page.route('**/v1/practice?*', (route) => route.fulfill({ json: { seed: 0, inputs, edgework } }));
}

export async function practise(page, example) {
  await dealForPractice(page, example);
  await page.getByRole('tab', { name: 'Practice' }).click();
  await shows(page, '.serial-tag b', example.bomb.serial);
}

export const chooseLog = (page, content) =>
  page.locator('#log-file').setInputFiles({ name: 'output_log.txt', mimeType: 'text/plain', buffer: Buffer.from(content) });
