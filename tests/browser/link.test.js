import assert from 'node:assert/strict';
import { test } from 'node:test';

import { shows, useSite } from './harness.js';
import { cutOff } from './network.js';
import { assertNoBet, choose, paste, pickTable, showsBet, strike, tap } from './player.js';
import { EXAMPLE, deck } from './recorded.js';

const site = useSite();

const answer = (page, name) => page.locator('#warnings').getByRole('button', { name, exact: true }).click();

const SPELLINGS = {
  'plain fields': EXAMPLE.link,
  'pasted edgework': `/?${new URLSearchParams({ edgework: EXAMPLE.edgework, limits: '$25 - $5,000', color: 'red' })}`,
  'one line': '/?text=AB3CD7+dvi+rj+parallel+serial+25-5000+red',
  'odd spellings': '/?Serial=ab3+cd7&ports=DVI-D&ports=RJ+45&ports=par,ser&LIMITS=25/5k&Colour=R',
  'fields that are not inputs': `${EXAMPLE.link}&format=text&explain=true&utm_source=chat&igsh=abc`,
};

for (const [name, link] of Object.entries(SPELLINGS)) {
  test(`a link with ${name} shows the instruction without scrolling`, async (t) => {
    const page = await site.visit(t, link);
    await shows(page, '#instruction', 'Put one $25 chip on Player, then press the deck.');
    const { y, height } = await page.locator('#instruction').boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height);
    await choose(page, 'color', 'blue');
    await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
    await page.reload();
    await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  });
}

test('new text over a link’s edgework keeps the placard and the color that came beside it', async (t) => {
  const page = await site.visit(t, SPELLINGS['pasted edgework']);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await paste(page, 'AB3CD7 [RJ]');
  await showsBet(page, deck('red', 'rj45', 29)[0], 25);
});

test('a link can start on a later deck and round, and the game goes on from there', async (t) => {
  const page = await site.visit(t, `${EXAMPLE.link}&solved_at_deck_change=3&rounds_played=2`);
  const rounds = deck('red', 'stereo_rca', 29 + 3);
  await showsBet(page, rounds[2], 25);
  await shows(page, '#warnings', /replaced another with 3 modules solved/);
  await strike(page, rounds[2]);
  await showsBet(page, rounds[3], 25);
});

test('a link wins over a saved game, but leads back to the game that it began', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await strike(page, EXAMPLE.rounds[0]);
  await page.goto(EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[1], 25);
  await tap(page, 'Start the link afresh');
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await strike(page, EXAMPLE.rounds[0]);
  await page.goto(EXAMPLE.link.replace('red', 'silver'));
  await showsBet(page, deck('silver', 'stereo_rca', 29)[0], 25);
  await page.reload();
  await tap(page, 'Last game');
  await showsBet(page, EXAMPLE.rounds[1], 25);
});

test('a link with only the edgework fills that in and asks for the rest', async (t) => {
  const page = await site.visit(t, '/?serial=AB3CD7&ports=dvi,rj,par,ser');
  await shows(page, '#instruction', 'Still needed: placard, deck color.');
  await pickTable(page, EXAMPLE.bomb);
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a link with a field that cannot be used gives no bet until the player says so', async (t) => {
  const page = await site.visit(t, `${EXAMPLE.link}&solved=4`);
  await shows(page, '#warnings', /wrong number/);
  assert.doesNotMatch(await page.locator('#warnings').textContent(), /_/);
  await assertNoBet(page);
  await answer(page, 'Leave it out');
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a link’s mistyped fields are each mended by one tap, which a reload keeps', async (t) => {
  const page = await site.visit(t, EXAMPLE.link.replace('parallel', 'paralel').replace('red', 'rde'));
  await answer(page, 'red');
  await shows(page, '#warnings', /^"paralel" is not a port[^"]*$/);
  await assertNoBet(page);
  await page.reload();
  await answer(page, 'Parallel');
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a copied link keeps a paste’s warning, and none is offered that would drop it', async (t) => {
  const page = await site.visit(t, '/', { permissions: ['clipboard-read', 'clipboard-write'] });
  await paste(page, `${EXAMPLE.edgework} // frobnicate`);
  await pickTable(page, EXAMPLE.bomb);
  await tap(page, 'Copy link');
  await shows(page, '#copied', 'Link copied.');
  const other = await site.visit(t, await page.evaluate(() => navigator.clipboard.readText()));
  await showsBet(other, EXAMPLE.rounds[0], 25);
  await shows(other, '#warnings', /"frobnicate"/);
  await choose(other, 'mode', 'tap');
  await choose(other, 'bob', 'lit');
  await shows(other, '#understood', /· lit BOB/);
  assert.ok(await other.locator('#copy-link').isHidden());
});

test('what a link could not give holds the bet back after other inputs are changed, until its own is', async (t) => {
  const page = await site.visit(t, `${EXAMPLE.link}&round=2`);
  await shows(page, '#warnings', /"round"/);
  await choose(page, 'color', 'blue');
  await paste(page, 'AB3CD7 [RJ]');
  await shows(page, '#edgework-read', /Read as/);
  await shows(page, '#warnings', /"round"/);
  await assertNoBet(page);
  await page.locator('details:has([name=rounds]) summary').click();
  await page.locator('[name=rounds]').fill('1');
  await showsBet(page, deck('blue', 'rj45', 29)[1], 25);
  assert.equal(await page.locator('#warnings li').count(), 0);
});

test('a name that is nothing like an input is left out aloud, and one that is like one holds the bet back', async (t) => {
  const page = await site.visit(t, `${EXAMPLE.link}&share_id=77`);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await shows(page, '#warnings', /"share_id" is no input/);
  await page.goto(`${EXAMPLE.link}&round=2`);
  await shows(page, '#warnings', /"round"/);
  await assertNoBet(page);
});

test('a link that could not be read for want of the service is read after a reload', async (t) => {
  const page = await site.visit(t, '/', { refusals: ['ERR_FAILED'] });
  await cutOff(page);
  await page.goto(EXAMPLE.link);
  await shows(page, '#headline', 'No answer');
  await page.unrouteAll();
  await page.reload();
  await showsBet(page, EXAMPLE.rounds[0], 25);
});
