import assert from 'node:assert/strict';
import { test } from 'node:test';

import { shows, useSite } from './harness.js';
import { addPort, assertNoBet, button, choose, holdAnswer, paste, pickTable, showsBet, strike, tap, tapIn } from './player.js';
import { EXAMPLE, GAMES, bombOf, deck } from './recorded.js';

const site = useSite();

/** Opens the worked example and reports its first round. Returns the page and the session's address. */
async function inSecondRound(t, refusals = []) {
  const page = await site.visit(t, EXAMPLE.link, { refusals });
  const [created] = await Promise.all([page.waitForResponse(/v1\/sessions\?/), strike(page, EXAMPLE.rounds[0])]);
  await showsBet(page, EXAMPLE.rounds[1], 25);
  return { page, session: site.url(created.headers().location) };
}

const problem = (status, code) => (route) => route.fulfill({ status, json: { code, detail: code } });

test('a misread port, a strike, the seen cards, then the right bet', async (t) => {
  const page = await site.visit(t);
  // Without the serial port the columns add up to 7, which wraps to DVI-D.
  const [misread, real] = [deck('red', 'dvi_d', 29), EXAMPLE.rounds];
  assert.notEqual(misread[0].winner, real[0].winner);
  await tapIn(page, { ...EXAMPLE.bomb, ports: ['dvi_d', 'rj45', 'parallel'] });
  await showsBet(page, misread[0], 25);

  await strike(page, real[0]);
  await showsBet(page, real[1], 25, { suits: false });
  await shows(page, '#warnings', /follows the cards/);
  await shows(page, '#suspects', /column 6/);
  assert.ok(await button(page, 'Copy link').isHidden());
  await page.reload();
  await showsBet(page, real[1], 25, { suits: false });

  await tap(page, 'Check ports');
  await addPort(page, 'serial');
  await showsBet(page, real[1], 25);
  assert.equal(await page.locator('#warnings li, #suspect-list li').count(), 0);
  await tap(page, 'Undo');
  await shows(page, '#suspects', /column 6/);
  await shows(page, '#port-total', '3 in all');
});

test('another table on the same bomb keeps the edgework, and any doubt of it', async (t) => {
  const page = await site.visit(t, EXAMPLE.link.replace(',serial', ''));
  await strike(page, EXAMPLE.rounds[0]);
  await tap(page, 'Solved');
  await tap(page, 'Same bomb, another table');
  await pickTable(page, { ...EXAMPLE.bomb, color: 'blue' });
  await showsBet(page, deck('blue', 'dvi_d', 29)[0], 25);
  await shows(page, '#notice', /in doubt.*column 6/);
});

test('a recorded game is followed through a deck change, and back', async (t) => {
  const game = GAMES.find(({ solved, steps }) => solved === 0 && steps.some((step) => step.new_deck && step.solved > 0));
  const change = game.steps.findIndex((step) => step.new_deck);
  const dealt = (steps) => steps.map((step) => step.result).filter((result) => result?.dealt);
  const page = await site.visit(t);
  await tapIn(page, bombOf(game));
  for (const round of dealt(game.steps.slice(0, change))) {
    await showsBet(page, round, game.min);
    await strike(page, round);
  }
  await shows(page, '#headline', 'New deck');
  await assertNoBet(page);

  await tap(page, 'Deck changed');
  assert.ok(await page.locator(`[name=new-color][value=${game.color}]`).isDisabled());
  await choose(page, 'new-color', game.steps[change].new_deck);
  await tap(page, 'Get the bet');
  await shows(page, '#deck-solved-error', /even if it is 0/);
  await page.getByLabel('Modules solved as it changed').fill(String(game.steps[change].solved));
  await tap(page, 'Get the bet');
  const [first] = dealt(game.steps.slice(change));
  await showsBet(page, first, game.min);
  await page.reload();
  await showsBet(page, first, game.min);
  await tap(page, 'Undo');
  await shows(page, '#headline', 'New deck');
  assert.ok(await page.locator(`[name=color][value=${game.color}]`).isChecked());
});

test('a refused bet moves nothing, and starts with clearing the felt', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  await shows(page, '#warnings', /check the placard/);
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('cards that no deck deals are refused in the picker, where one can be changed', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['422'] });
  await tap(page, 'Struck');
  for (const rank of ['Jack', '9', '2', '2']) await tap(page, rank);
  await shows(page, '#seen-error', /Tap a card to change it/);
  await tap(page, 'Banker card 2: 2');
  await tap(page, 'Ace');
  await showsBet(page, EXAMPLE.rounds[1], 25);
});

test('a bad edit hides the bet, and can be discarded', async (t) => {
  const { page } = await inSecondRound(t, ['422']);
  await page.getByLabel('Serial number').fill('AB3CD77');
  await shows(page, '#serial-error', /not a serial number/);
  await assertNoBet(page);
  await tap(page, 'Discard the edit');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.equal(await page.getByLabel('Serial number').inputValue(), 'AB3CD7');
});

test('a correction can take away a lit BOB and a solved count', async (t) => {
  const page = await site.visit(t);
  const edgework = 'AB3CD7, dvi, rj45, parallel, serial, 4 usb';
  await paste(page, `${edgework}, lit BOB`);
  await page.getByText('Not the first round?').click();
  await page.getByLabel('Modules solved when this deck appeared').fill('3');
  await pickTable(page, EXAMPLE.bomb);
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  await paste(page, edgework);
  await showsBet(page, deck('red', 'stereo_rca', 29 + 3)[0], 25);
  await page.getByLabel('Modules solved when this deck appeared').fill('');
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('an edit made while a correction is on its way is not lost', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  const slow = await holdAnswer(page, '**/v1/sessions/*');
  await choose(page, 'color', 'blue');
  await slow.arrived;
  await choose(page, 'color', 'green');
  await slow.release();
  await showsBet(page, deck('green', 'stereo_rca', 29)[0], 25);
});

test('a double tap is one step, even if the answer comes between the taps', async (t) => {
  const { page } = await inSecondRound(t);
  await strike(page, EXAMPLE.rounds[1]);
  await page.locator('#undo[aria-disabled=false]').waitFor();
  // With the clock stopped, the second tap is quick however busy the machine is.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await button(page, 'Undo').dispatchEvent('click');
  await shows(page, '#standing', /round 2/);
  await button(page, 'Undo').dispatchEvent('click');
  await page.clock.resume();
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  await showsBet(page, EXAMPLE.rounds[1], 25);
});

test('a round whose answer was lost is not counted twice', async (t) => {
  const { page } = await inSecondRound(t, ['ERR_FAILED', '412']);
  await page.route('**/rounds', async (route) => {
    await route.fetch();
    await route.abort();
  }, { times: 1 });
  await tap(page, 'Struck');
  await tap(page, 'I missed the cards');
  await shows(page, '#seen-error', /did not answer/);
  await tap(page, 'I missed the cards');
  await shows(page, '#notice', /already moved on/);
  await showsBet(page, EXAMPLE.rounds[2], 25);
});

test('an expired game goes on from its inputs, at a step and at a reload', async (t) => {
  for (const goOn of [(page) => tap(page, 'Bet refused'), (page) => page.reload()]) {
    const { page, session } = await inSecondRound(t, ['404']);
    assert.equal((await fetch(session, { method: 'DELETE' })).status, 204);
    await goOn(page);
    await shows(page, '#notice', /expired/);
    await showsBet(page, EXAMPLE.rounds[1], 25);
    await strike(page, EXAMPLE.rounds[1]);
    await showsBet(page, EXAMPLE.rounds[2], 25);
  }
});

test('a store that is down is named, and the game is still there afterwards', async (t) => {
  const { page } = await inSecondRound(t, ['503']);
  await page.route('**/v1/sessions/**', problem(503, 'store_unavailable'));
  await tap(page, 'Solved');
  await shows(page, '#step-error', /cannot reach its saved games/);
  await page.reload();
  await shows(page, '#instruction', /cannot reach its saved games/);
  await page.unrouteAll();
  await tap(page, 'Try again');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.ok(await button(page, 'Undo').evaluate((undo) => !undo.disabled));
});

test('a rate limit is waited out once, and then named', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['429'] });
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await page.route('**/v1/solve', problem(429, 'rate_limited'), { times: 3 });
  await choose(page, 'color', 'blue');
  await shows(page, '#instruction', /too many requests/);
  await assertNoBet(page);
  await tap(page, 'Try again');
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
});
