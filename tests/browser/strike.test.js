import assert from 'node:assert/strict';
import { test } from 'node:test';

import { inSight, shows, useSite } from './harness.js';
import { addPort, assertNoBet, button, choose, pickTable, recordedIn, showsBet, strike, tap } from './player.js';
import { EXAMPLE, deck, stakesFor } from './recorded.js';

const site = useSite();

const REAL = EXAMPLE.rounds;

/** The worked example without its Serial port. The columns add up to 7, which wraps to DVI-D. */
async function misread(t, refusals = []) {
  const page = await site.visit(t, EXAMPLE.link.replace(',serial', ''), { refusals });
  await showsBet(page, deck('red', 'dvi_d', 29)[0], 25);
  await shows(page, '#headline', '$25 on Banker');
  return page;
}

async function atSecondTable(t, refusals, meanwhile = () => {}) {
  const page = await misread(t, refusals);
  const [created] = await Promise.all([page.waitForResponse('**/v1/sessions'), strike(page, REAL[0])]);
  await tap(page, 'Solved');
  await tap(page, 'Same bomb, another table');
  await meanwhile(`sessions/${(await created.json()).id}`);
  await pickTable(page, { ...EXAMPLE.bomb, color: 'blue' });
  return page;
}

test('four ranks need no further tap, and settle the next bet whatever was misread', async (t) => {
  const page = await misread(t);
  await strike(page, REAL[0]);
  for (const look of [() => {}, () => page.reload()]) {
    await look();
    await showsBet(page, REAL[1], 25, { suits: false });
    await shows(page, '#warnings', /misread/);
    assert.deepEqual(await recordedIn(page), ['Struck, J 9 vs 2 A']);
    assert.ok(await page.locator('#chance').isHidden());
    assert.ok(await button(page, 'Copy link').isHidden());
  }
  await page.getByText('Something else').click();
  await tap(page, 'Check ports');
  await addPort(page, 'serial');
  await showsBet(page, REAL[1], 25);
  assert.equal(await page.locator('#warnings li, .correction').count(), 0);
});

test('a correction is one tap, which changes the form and can be undone', async (t) => {
  const page = await misread(t);
  await strike(page, REAL[0]);
  await page.locator('.correction', { hasText: /Serial port was missed/ }).click();
  await shows(page, '#port-total', '4 in all');
  await showsBet(page, REAL[1], 25);
  assert.equal(await page.locator('#warnings li, .correction').count(), 0);
  await tap(page, 'Undo');
  await shows(page, '#port-total', '3 in all');
  await shows(page, '#suspects', /Serial port was missed/);
});

test('after a strike, the first screen has the bet, its chance once, and corrections in a player’s words', async (t) => {
  const page = await misread(t);
  await tap(page, 'Struck');
  await tap(page, 'I missed the cards');
  await shows(page, '#chance', /%/);
  for (const part of ['#headline', '#chance', '#suspect-list', '#struck']) await inSight(page, part);
  const text = await page.locator('#answer').innerText();
  assert.equal(text.match(/\d%/g).length, 1);
  assert.doesNotMatch(text, /column|index|multiplier/i);
});

const SIGHTINGS = [
  ['one hand', ['Banker card 1: empty', '2', 'Ace', 'That is all I saw'], { banker: ['2', 'A'] }, 'Banker had 2 A'],
  ['one card', ['Jack', 'That is all I saw'], { player: ['J', '?'] }, 'Player had J ?'],
  ['three cards', ['Jack', 'Missed', '2', 'Ace'], { player: ['J', '?'], banker: ['2', 'A'] }, 'J ? vs 2 A'],
  ['the totals', [{ kind: 'totals' }, '9', '3'], { totals: { player: 9, banker: 3 } }, 'totals 9 vs 3'],
  ['the winner', [{ kind: 'winner' }, 'Player'], { winner: 'player' }, 'Player won'],
  ['nothing', ['I missed the cards'], undefined, 'no cards seen'],
];

for (const [name, taps, seen, words] of SIGHTINGS) {
  test(`a strike with ${name} seen gets the service’s bet and chance for just that`, async (t) => {
    const page = await misread(t);
    await tap(page, 'Struck');
    for (const each of taps) await (each.kind ? choose(page, 'seen', each.kind) : tap(page, each));
    await shows(page, '#history', `Struck, ${words}`);

    const { id } = await site.api('POST', 'sessions', { serial: 'AB3CD7', ports: 'dvi rj45 parallel', limits: '25-5000', color: 'red' });
    const { next, warnings } = await site.api('POST', `sessions/${id}/rounds`, { outcome: 'lost', as_advised: true, seen });
    await shows(page, '#instruction', next.instruction);
    // The chance is the one that the service's own warning gives, and a certain bet has neither.
    const percent = /\d+%/.exec(warnings.find(({ code }) => code === 'bet_uncertain')?.detail)?.[0];
    assert.equal(await page.locator('#chance').textContent(), percent ? `${percent} chance to disarm` : '');
    if (!seen) assert.ok(next.chance < 1);
  });
}

test('a strike on some other bet, and a round that broke even, are reported as such', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  const reports = [];
  page.on('request', (request) => request.url().endsWith('/rounds') && reports.push(request.postDataJSON()));
  await tap(page, 'Struck');
  await page.getByLabel('I bet $25 on Player').uncheck();
  await tap(page, 'I missed the cards');
  await showsBet(page, REAL[1], 25);
  await tap(page, 'Broke even');
  await tap(page, 'I missed the cards');
  await shows(page, '#history', /Broke even, no cards seen/);
  assert.deepEqual(reports, [{ outcome: 'lost', as_advised: false }, { outcome: 'break_even', as_advised: true }]);
});

test('when the very bet shown is refused, the next is one that every placard takes', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await tap(page, 'Bet refused');
  await tap(page, 'It refused exactly the bet shown');
  await shows(page, '#headline', /\$100 on/);
  await shows(page, '#suspects', /The placard reads/);
  assert.ok(await button(page, 'It refused exactly the bet shown').isHidden());
});

test('cards that no deck deals are refused in the picker, and closing it does not lose the strike', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['422'], viewport: { width: 360, height: 560 } });
  await tap(page, 'Struck');
  for (const rank of ['Ace', 'Ace', 'Ace', 'Ace']) await tap(page, rank);
  await shows(page, '#seen-error', /Tap a card to change it/);
  await inSight(page, '#seen-error');
  await tap(page, 'Cancel');
  await shows(page, '#headline', 'Not recorded');
  await assertNoBet(page);
  await page.reload();
  await tap(page, 'Change it');
  await shows(page, '#as-advised-label', 'I bet $25 on Player');
  for (const name of ['Banker card 2: Ace', 'Erase', 'Erase', 'Erase', 'Erase', 'Jack', '9', '2', 'Ace']) await tap(page, name);
  await showsBet(page, REAL[1], 25);
  assert.deepEqual(await recordedIn(page), ['Struck, J 9 vs 2 A']);
});

test('another table on the same bomb has what the cards showed, through a reload and until the mend', async (t) => {
  const [real] = deck('blue', 'stereo_rca', 29);
  const page = await atSecondTable(t);
  for (const look of [() => {}, () => page.reload()]) {
    await look();
    await shows(page, '#suspects', /Serial port was missed/);
    await shows(page, '#headline', new RegExp(`^\\${stakesFor(real.winner, 25)[0]}`));
  }
  await addPort(page, 'serial');
  await showsBet(page, real, 25);
  assert.equal(await page.locator('#warnings li, .correction, #notice:visible').count(), 0);
});

test('if the first table has expired, its doubt is still said, through a reload and until the mend', async (t) => {
  const page = await atSecondTable(t, ['404', '422'], (session) => site.api('DELETE', session));
  for (const look of [() => {}, () => page.reload()]) {
    await look();
    await shows(page, '#warnings', /Earlier rounds put these inputs in doubt/);
  }
  await addPort(page, 'serial');
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  assert.equal(await page.locator('#warnings li').count(), 0);
});
