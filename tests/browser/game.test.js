import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, inSight, shows, useSite } from './harness.js';
import { addPort, assertNoBet, button, choose, inSecondRound, paste, pickTable, recordedIn, showsBet, strike, tap, tapIn } from './player.js';
import { EXAMPLE, GAMES, bombOf, deck } from './recorded.js';

const site = useSite();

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

test('a bad edit hides the bet, and can be discarded', async (t) => {
  const { page } = await inSecondRound(site, t);
  await page.getByLabel('Serial number').fill('AB3CD77');
  await shows(page, '#serial-error', '7 characters, not 6');
  await assertNoBet(page);
  await tap(page, 'Discard the edit');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.equal(await page.getByLabel('Serial number').inputValue(), 'AB3CD7');
});

test('a correction can take away a lit BOB and a solved count', async (t) => {
  const page = await site.visit(t, '/');
  const edgework = 'AB3CD7, dvi, rj45, parallel, serial, 4 usb';
  await paste(page, `${edgework}, lit BOB`);
  await page.getByText('Not the first round?').click();
  await page.getByLabel('Modules solved when this deck appeared').fill('3');
  await pickTable(page, EXAMPLE.bomb);
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  await paste(page, `${edgework}, no lit BOB`);
  await showsBet(page, deck('red', 'stereo_rca', 29 + 3)[0], 25);
  await page.getByLabel('Modules solved when this deck appeared').fill('0');
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a count that is cleared to be typed again is not sent as 0', async (t) => {
  const { page, session } = await inSecondRound(site, t);
  await page.getByText('Not the first round?').click();
  await page.getByLabel('Rounds played on this deck').fill('');
  await shows(page, '#instruction', 'Still needed: rounds played.');
  await page.reload();
  await shows(page, '#instruction', 'Still needed: rounds played.');
  await page.getByText('Not the first round?').click();
  await page.getByLabel('Rounds played on this deck').fill('1');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.deepEqual((await site.api('GET', session)).history.map(({ kind }) => kind), ['round']);
});

test('what was recorded is listed, and Undo says what it took back', async (t) => {
  const { page } = await inSecondRound(site, t);
  await tap(page, 'Bet refused');
  await shows(page, '#instruction', /^Clear the felt first/);
  await addPort(page, 'usb');
  await shows(page, '#history', /Inputs corrected/);
  assert.deepEqual(await recordedIn(page), ['Struck, J 9 vs 2 A', 'Bet refused', 'Inputs corrected']);
  for (const notice of [/Inputs corrected. It is DVI-D, Parallel, RJ-45, Serial again/, /Bet refused/, /Struck, J 9 vs 2 A/]) {
    await tap(page, 'Undo');
    await shows(page, '#notice', new RegExp(`^Took back: ${notice.source}`));
  }
  await showsBet(page, EXAMPLE.rounds[0], 25);
  assert.ok(await button(page, 'Undo').isDisabled());
});

test('New bomb has a way back, also after a second tap, a reload and other inputs', async (t) => {
  const { page } = await inSecondRound(site, t);
  await tap(page, 'New bomb');
  await tap(page, 'New bomb');
  await page.reload();
  await tapIn(page, { ...EXAMPLE.bomb, color: 'blue' });
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  await tap(page, 'Last game');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.deepEqual(await recordedIn(page), ['Struck, J 9 vs 2 A']);
  await tap(page, 'Last game');
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
});

test('New bomb a second time keeps the game before, whatever was entered in between', async (t) => {
  const { page } = await inSecondRound(site, t);
  await tap(page, 'New bomb');
  await tapIn(page, { ...EXAMPLE.bomb, color: 'blue' });
  await tap(page, 'New bomb');
  await addPort(page, 'ps2');
  await tap(page, 'New bomb');
  await tap(page, 'Last game');
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  await tap(page, 'Last game');
  await showsBet(page, EXAMPLE.rounds[1], 25);
});

test('another bomb’s line over an unfinished game gets a question in sight, no bet, and changes nothing', async (t) => {
  const { page, session } = await inSecondRound(site, t);
  await paste(page, 'QW2EN4 [RJ]');
  await shows(page, '#bet-bar', /Another bomb\?/);
  await inSight(page, '#edgework-question');
  await assertNoBet(page);
  await assertUsable(page);
  await page.locator('#edgework-question').getByRole('button', { name: 'Another bomb' }).click();
  await shows(page, '#instruction', 'Still needed: placard, deck color.');
  await pickTable(page, EXAMPLE.bomb);
  await showsBet(page, deck('red', 'rj45', 5)[0], 25);
  await tap(page, 'Last game');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.deepEqual((await site.api('GET', session)).history.map(({ kind }) => kind), ['round']);
});

test('quite another serial number corrects the game once the player says that it is the same bomb', async (t) => {
  const { page } = await inSecondRound(site, t);
  // Its second to last letter and digit are C and 3 too, so it has the same deck.
  await page.getByLabel('Serial number').fill('KZ3CE9');
  await page.locator('#keep-bomb').click();
  await shows(page, '#understood', /KZ3CE9/);
  await showsBet(page, EXAMPLE.rounds[1], 25);
});

test('after Solved, a tap on a color asks for the placard again', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await tap(page, 'Solved');
  await shows(page, '#headline', 'Disarmed');
  await choose(page, 'color', 'blue');
  await shows(page, '#instruction', 'Still needed: placard.');
});

test('a refused line that the second release saved is read again, and its last game is kept', async (t) => {
  const inputs = { serial: 'AB3CD7', ports: ['rj45'], bob: '', min: '25', max: '5000', color: 'red', solved: '', rounds: '' };
  const saved = {
    inputs,
    mode: 'paste',
    paste: { text: 'AB3CD7 [RJ] [Paralel]', status: 'refused', gave: ['serial', 'ports'], fault: '"Paralel" is not a port.' },
    doubts: [{ about: ['ports'], detail: '"Paralel" is not a port.' }],
    putAside: { inputs: { ...inputs, color: 'blue' }, putAside: null },
  };
  const localStorage = [{ name: 'baccarat-solver.1.bomb', value: JSON.stringify(saved) }];
  const page = await site.visit(t, '/', { storageState: { cookies: [], origins: [{ origin: site.url(''), localStorage }] } });
  await shows(page, '#edgework-marks mark', 'Paralel');
  await assertNoBet(page);
  await tap(page, 'Last game');
  await showsBet(page, deck('blue', 'rj45', 29)[0], 25);
});

test('a game that the first release saved goes on', async (t) => {
  const { id } = await site.api('POST', `sessions${EXAMPLE.link.slice(1)}`);
  await site.api('POST', `sessions/${id}/rounds`, { seen: 'J 9 vs 2 A' });
  const inputs = { mode: 'paste', edgework: EXAMPLE.edgework, serial: 'AB3CD7', ports: EXAMPLE.bomb.ports, bob: '', min: '25', max: '5000', color: 'red', solved: '', rounds: '1' };
  for (const [saved, round] of [[{ inputs, id, link: '' }, 1], [{ inputs: { ...inputs, rounds: '' }, link: '' }, 0]]) {
    const localStorage = [{ name: 'baccarat-solver.1.game', value: JSON.stringify(saved) }];
    const page = await site.visit(t, '/', { storageState: { cookies: [], origins: [{ origin: site.url(''), localStorage }] } });
    await showsBet(page, EXAMPLE.rounds[round], 25);
  }
});
