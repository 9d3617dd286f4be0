import assert from 'node:assert/strict';
import { test } from 'node:test';

import { LAN_HOST, shows, useSite } from './harness.js';
import { holdAnswer } from './network.js';
import { addPort, assertNoBet, choose, paste, pickTable, showsBet, tap, tapIn } from './player.js';
import { EXAMPLE, GAMES, bombOf, deck } from './recorded.js';

const site = useSite();
const INSTRUCTION = 'Put one $25 chip on Player, then press the deck.';

test('a first-try solve, tapped in, makes no session until it is reported', async (t) => {
  const page = await site.visit(t);
  const writes = [];
  page.on('request', (request) => request.url().includes('/sessions') && writes.push(request.url()));
  await tapIn(page, EXAMPLE.bomb);
  await showsBet(page, { player: ['JD', '9S'], banker: ['2S', 'AD'], winner: 'player' }, 25);
  await shows(page, '#instruction', INSTRUCTION);
  await shows(page, '#felt [data-area=player] .chip', '$25');
  await shows(page, '#twitch', 'bet 25 on player');
  await page.getByText('Show the working').click();
  await shows(page, '#working-steps', /29, 51, 44, 39/);
  assert.deepEqual(writes, []);

  await tap(page, 'Solved');
  await shows(page, '#headline', 'Disarmed');
  await assertNoBet(page);
  await tap(page, 'Next bomb');
  await shows(page, '#instruction', 'Still needed: serial number, ports, placard, deck color.');
});

test('the felt and the hands lie as they do on the module, in its colors', async (t) => {
  const round = EXAMPLE.rounds.findIndex(({ player, banker }) => player.length === 3 && banker.length === 3);
  const page = await site.visit(t, `${EXAMPLE.link}&rounds_played=${round}`);
  await showsBet(page, EXAMPLE.rounds[round], 25);
  const measure = (selector) => page.locator(selector).evaluateAll((elements) => elements.map((element) => ({
    ...element.getBoundingClientRect().toJSON(),
    area: element.dataset.area,
    color: getComputedStyle(element).color.match(/\d+/g).map(Number),
  })));

  const areas = await measure('#felt [data-area]');
  const rows = [...new Set(areas.map(({ top }) => top))].sort((a, b) => a - b)
    .map((row) => areas.filter(({ top }) => top === row).sort((a, b) => a.left - b.left).map(({ area }) => area));
  assert.deepEqual(rows, [['player_pair', 'tie', 'banker_pair'], ['banker'], ['player']]);
  const bright = (name) => areas.find(({ area }) => area === name).color.map((channel) => channel > 200);
  assert.deepEqual(['player', 'banker', 'tie'].map(bright), [[true, false, false], [true, true, false], [true, true, true]]);

  // In the order dealt to each hand, Player's first.
  const cards = (await measure('#hands .card')).map((card, index) => ({ ...card, name: ['P1', 'P2', 'P3', 'B1', 'B2', 'B3'][index] }));
  assert.deepEqual(cards.sort((a, b) => a.left - b.left).map(({ name, width, height }) => (width > height ? `${name} sideways` : name)),
    ['P3 sideways', 'P1', 'P2', 'B1', 'B2', 'B3 sideways']);
  assert.ok(cards.every(({ bottom }) => bottom <= areas[0].top));
});

test('the directions say how to reach the chip and the area', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await shows(page, '#directions', /right.*bottom.*upright/is);
});

test('the working shows the manual’s tables, with the entries that it used', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await page.getByText('Show the working').click();
  await shows(page, '#working-steps', /The multiplier/);
  assert.deepEqual((await page.locator('#working-steps mark').allTextContents()).sort(),
    ['29', '31', '39', '44', '51', 'second to last digit', 'second to last letter']);
});

test('pasted edgework is read back at once, and can be mended by tapping', async (t) => {
  const page = await site.visit(t, '/');
  await paste(page, EXAMPLE.edgework);
  await shows(page, '#edgework-read', 'Read as AB3CD7 · DVI-D, Parallel, RJ-45, Serial · no lit BOB');
  await assertNoBet(page);
  await pickTable(page, EXAMPLE.bomb);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await choose(page, 'mode', 'tap');
  await addPort(page, 'rj45');
  await showsBet(page, deck('red', 'rj45', 29)[0], 25);
});

test('recorded bombs get the recorded winner at every minimum, and a tie gets two chips', async (t) => {
  const page = await site.visit(t);
  const fresh = GAMES.filter((game) => game.solved === 0 && game.steps[0].result.dealt);
  const games = [5, 10, 25, 50, 100].map((min) => fresh.find((game) => game.min === min));
  for (const game of [...games, fresh.find(({ steps }) => steps[0].result.winner === 'tie')]) {
    await tap(page, 'New bomb');
    await tapIn(page, bombOf(game));
    await showsBet(page, game.steps[0].result, game.min);
  }
  assert.equal(await page.locator('#felt :is([data-area=player], [data-area=tie]) .chip').count(), 2);
});

test('no ports is never assumed', async (t) => {
  const page = await site.visit(t);
  await page.getByLabel('Serial number').fill('AB3CD7');
  await pickTable(page, EXAMPLE.bomb);
  await shows(page, '#instruction', 'Still needed: ports.');
  await page.getByLabel('No ports').check();
  await showsBet(page, deck('red', 'ps2', 29)[0], 25);
  await addPort(page, 'serial');
  await tap(page, 'Serial, remove one port');
  await shows(page, '#instruction', 'Still needed: ports.');
  await assertNoBet(page);
});

test('modded ports count towards a lit BOB, whose warning stands above the bet', async (t) => {
  const page = await site.visit(t);
  await tapIn(page, { ...EXAMPLE.bomb, ports: [...EXAMPLE.bomb.ports, 'hdmi', 'vga', 'usb', 'ac'] });
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await shows(page, '#warnings', /lit BOB changes the answer/);
  assert.ok(await page.evaluate(() => document.querySelector('#warnings').getBoundingClientRect().bottom
    <= document.querySelector('#headline').getBoundingClientRect().top));
  await choose(page, 'bob', 'lit');
  // An unshuffled deck runs A, 2, 3, … of hearts: 4 against 6, Player draws a 5, Banker stands.
  await showsBet(page, { player: ['AH', '3H', '5H'], banker: ['2H', '4H'], winner: 'player' }, 25);
  assert.equal(await page.locator('#warnings li').count(), 0);
});

test('an edit takes the bet away at once, and a late answer does not bring it back', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  const late = await holdAnswer(page, '**/v1/solve');
  await choose(page, 'color', 'blue');
  await assertNoBet(page);
  await late.arrived;
  await choose(page, 'color', 'green');
  await showsBet(page, deck('green', 'stereo_rca', 29)[0], 25);
  await late.release();
  // The working is one more round trip, by the end of which the late answer has been read.
  await page.getByText('Show the working').click();
  await shows(page, '#working-steps', /green deck/);
  await showsBet(page, deck('green', 'stereo_rca', 29)[0], 25);
});

test('markup stays text, and an error shows beside its field', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await page.getByLabel('Serial number').fill('<img src=x>');
  await shows(page, '#serial-error', 'Letters and digits only');
  assert.equal(await page.getByLabel('Serial number').getAttribute('aria-invalid'), 'true');
  await assertNoBet(page);

  const markup = '</textarea><b>hello</b>';
  await paste(page, `${EXAMPLE.edgework} // ${markup}`);
  await shows(page, '#edgework-doubts', /textarea/);
  assert.match(await page.locator('#edgework-marks').textContent(), /<b>hello<\/b>/);
  await page.goto(`/?${new URLSearchParams({ edgework: markup, color: '<b>red</b>' })}`);
  await shows(page, '#warnings', /<b>red<\/b>/);
  assert.equal(await page.locator('#edgework').inputValue(), markup);
  assert.equal(await page.locator('main img, :not(.counter *):is(b)').count(), 0);
});

test('a reload keeps inputs that are not yet whole', async (t) => {
  const page = await site.visit(t);
  await page.getByLabel('Serial number').fill('AB3CD7');
  for (const port of EXAMPLE.bomb.ports) await addPort(page, port);
  await page.reload();
  await shows(page, '#instruction', 'Still needed: placard, deck color.');
  await pickTable(page, EXAMPLE.bomb);
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

for (const host of ['127.0.0.1', LAN_HOST]) {
  test(`the command and the link are copied at ${host}`, async (t) => {
    const page = await site.visit(t, '/', { host });
    assert.equal(await page.evaluate(() => 'clipboard' in navigator), host !== LAN_HOST);
    const pasted = async () => {
      await page.evaluate(() => document.body.append(Object.assign(document.createElement('input'), { id: 'pad' })));
      await page.locator('#pad').press('ControlOrMeta+V');
      await page.waitForFunction(() => document.querySelector('#pad').value);
      return page.locator('#pad').evaluate((pad) => (pad.remove(), pad.value));
    };
    await tapIn(page, EXAMPLE.bomb);
    await tap(page, 'Copy command');
    await shows(page, '#copied', 'Command copied.');
    assert.equal(await pasted(), 'bet 25 on player');

    await tap(page, 'Struck');
    await page.getByLabel('I bet $25 on Player').uncheck();
    await tap(page, 'I missed the cards');
    await showsBet(page, EXAMPLE.rounds[1], 25);
    await tap(page, 'Copy link');
    await shows(page, '#copied', 'Link copied.');
    const link = await pasted();
    assert.deepEqual([...new URL(link).searchParams.keys()], ['serial', 'ports', 'limits', 'color', 'rounds_played']);
    await showsBet(await site.visit(t, link, { host }), EXAMPLE.rounds[1], 25);
  });
}
