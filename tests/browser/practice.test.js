import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, inSight, shows, useSite } from './harness.js';
import { cutOff, holdAnswer, loseAnswer } from './network.js';
import { cardsIn, choose, dealForPractice, practise, tap } from './player.js';
import { EXAMPLE, deck } from './recorded.js';

const site = useSite();

const marksIn = (page) => page.locator('.drill-step .mark').allTextContents();

async function onExample(t, refusals = []) {
  const page = await site.visit(t, '/', { refusals });
  await practise(page, EXAMPLE);
  return page;
}

async function write(page, label, value) {
  await page.locator('#drill-steps').getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
}

async function bet(page, area) {
  await page.locator(`#drill-felt [data-area=${area}]`).click();
  await tap(page, 'Press the deck');
}

test('each kind of bomb is drawn as it was dealt, with no answer asked for', async (t) => {
  const page = await site.visit(t);
  const asked = new Set();
  page.on('request', (request) => request.url().includes('/v1/') && asked.add(new URL(request.url()).pathname));
  await page.route('**/v1/practice?*', (route) => route.continue({ url: `${route.request().url()}&seed=7` }));
  await page.getByRole('tab', { name: 'Practice' }).click();
  for (const level of ['tied_ports', 'sums', 'later_round', 'replaced_deck', 'unshuffled', 'basic']) {
    const { inputs } = await site.api('GET', `practice?seed=7&level=${level}`);
    await Promise.all([page.waitForResponse(new RegExp(`level=${level}`)), page.getByLabel('Kind of bomb').selectOption(level)]);
    await page.evaluate(() => fetch('healthz'));
    await shows(page, '.serial-tag b', inputs.serial);
    await shows(page, '.placard b', `$${inputs.limits.min} - $${inputs.limits.max.toLocaleString('en-US')}`);
    await shows(page, '.deck', `${inputs.color} deck`);
    await shows(page, '#drawn-bomb p', new RegExp(`${inputs.solved_at_deck_change ?? 'first deck'}.*dealt ${inputs.rounds_played ?? 'no'} `));
    const drawn = await site.api('POST', 'solve', { ...inputs, ports: await page.locator('.port').allTextContents() });
    assert.deepEqual(drawn.understood.ports.sort(), inputs.ports.sort(), level);
    assert.deepEqual((await page.locator('.indicator.lit').allTextContents()).sort(), inputs.lit_indicators.map((label) => `Lit ${label}`).sort(), level);
  }
  assert.deepEqual([...asked], ['/v1/practice']);
  assert.equal(await page.locator('#practice :is(.card, mark, .staked)').count(), 0);
});

test('each step is marked, a slip is named, and later steps wait for it', async (t) => {
  const page = await onExample(t, ['422']);
  await write(page, 'Letter', 'C');
  await write(page, 'Digit', '3');
  await write(page, 'First index', '3');
  await write(page, 'Column', '6');
  await shows(page, '#step-first_card_index-error', /26/);
  assert.deepEqual((await marksIn(page)).slice(0, 4), ['Right', 'Right', 'Wrong', '']);

  await write(page, 'First index', 'soon');
  await shows(page, '#step-first_card_index-error', /number/);
  const rest = { 'First index': '29', Multiplier: '31', Indexes: '29 51 44 39', Cards: 'J 9 vs 2 A', Totals: '9 vs 3', Winner: 'Player' };
  for (const [label, value] of Object.entries(rest)) await write(page, label, value);
  await shows(page, '#step-winner-mark', 'Right');
  await inSight(page, '#bomb-line');
  await shows(page, '#bomb-line', 'AB3CD7 · DVI-D, RJ-45, Parallel, Serial · $25 - $5,000 · red');
  await page.reload();
  await shows(page, '#step-winner-mark', 'Right');
  assert.deepEqual(await marksIn(page), Array(9).fill('Right'));
});

test('a late marking does not replace a newer one', async (t) => {
  const page = await onExample(t);
  const slow = await holdAnswer(page, '**/v1/practice/check');
  await write(page, 'Letter', 'B');
  await slow.arrived;
  await write(page, 'Letter', 'C');
  await shows(page, '#step-letter-mark', 'Right');
  await slow.release();
  await page.evaluate(() => fetch('healthz'));
  assert.equal((await marksIn(page))[0], 'Right');
});

test('first bets that disarm make a streak, which a wrong bet or a look at the answer ends', async (t) => {
  const page = await onExample(t);
  for (const streak of ['1', '2']) {
    await bet(page, 'player');
    await shows(page, '#streak', streak);
    assert.deepEqual(await cardsIn(page, '#drill-hands'), ['Jack of diamonds', '9 of spades', '2 of spades', 'Ace of diamonds']);
    await page.reload();
    await tap(page, 'Next bomb');
  }
  await bet(page, 'banker');
  await shows(page, '#verdict', /Not that bet/);
  await shows(page, '#streak', '0');
  await bet(page, 'player');
  await shows(page, '#verdict', /Disarmed.*no wrong step or bet/);
  await tap(page, 'Next bomb');
  await bet(page, 'player');
  await shows(page, '#verdict', /1 in a row. Your best is 2/);
  await tap(page, 'Next bomb');
  await tap(page, 'Show the answer');
  await shows(page, '#drill-working', /29, 51, 44, 39/);
  await shows(page, '#streak', '0');
});

test('the timer runs while the bomb is in sight, and stops at the disarm', async (t) => {
  const page = await site.visit(t);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await practise(page, EXAMPLE);
  await page.clock.runFor(65_100);
  await shows(page, '#timer', '1:05');
  await page.getByRole('tab', { name: 'Review' }).click();
  await page.clock.runFor(30_000);
  await page.getByRole('tab', { name: 'Practice' }).click();
  await bet(page, 'player');
  await shows(page, '#verdict h3', 'Disarmed in 1:05');
  await page.clock.runFor(30_000);
  await shows(page, '#timer', '1:05');
});

test('a press that gets no answer costs no streak, and can be made again', async (t) => {
  const page = await onExample(t, ['ERR_FAILED']);
  await cutOff(page);
  await bet(page, 'player');
  await shows(page, '#drill-error', /did not answer/);
  await page.unrouteAll();
  await tap(page, 'Press the deck');
  await shows(page, '#streak', '1');
});

test('a Player bet on a Banker win is put down to the first wrong step, and to the shortened manual only as a guess', async (t) => {
  const page = await site.visit(t);
  assert.equal(EXAMPLE.rounds[1].winner, 'banker');
  await practise(page, { ...EXAMPLE, played: 1 });
  await bet(page, 'player');
  await shows(page, '#verdict', /Not that betIf you followed the shortened manual/);
  await page.getByLabel('Indexes').fill('29 51 44 39');
  await bet(page, 'player');
  await shows(page, '#verdict', /Your first wrong step is Indexes\.The deck was started again/);
  await inSight(page, '#verdict');
  assert.doesNotMatch(await page.locator('#verdict').textContent(), /shortened|Banker/);
});

test('misstacked chips are a strike, and the same chips with the largest first disarm', async (t) => {
  const page = await onExample(t);
  for (const [chips, verdict] of [[[5, 25], /^Strike: misstacked/], [[25, 5], /^Disarmed/]]) {
    for (const chip of chips) {
      await choose(page, 'drill-chip', chip);
      await page.locator('#drill-felt [data-area=player]').click();
    }
    await shows(page, '#drill-felt .staked', `Player $30 $${chips[0]}$${chips[1]}`);
    await tap(page, 'Press the deck');
    await shows(page, '#verdict', verdict);
    await shows(page, '#streak', '0');
  }
});

test('a wrong guess in Winner ends the streak, and shows no card', async (t) => {
  const page = await onExample(t);
  await bet(page, 'player');
  await tap(page, 'Next bomb');
  await shows(page, '#streak', '1');
  await write(page, 'Winner', 'banker');
  await shows(page, '#step-winner-error', 'Work out the totals first: the higher one wins.');
  await shows(page, '#streak', '0');
  await write(page, 'Winner', 'player');
  await bet(page, 'player');
  await shows(page, '#verdict', /Disarmed.*no wrong step/);
  await shows(page, '#streak', '0');
});

test('a step that is unreadable, unfinished or left for the manual costs no streak', async (t) => {
  const page = await onExample(t, ['422']);
  await write(page, 'Totals', 'nine');
  await shows(page, '#step-totals-error', /^"nine" is not/);
  await write(page, 'Indexes', '29 51');
  await shows(page, '#step-card_indexes-error', 'Go on: a round has at least four cards.');
  await page.getByLabel('Multiplier').fill('3');
  await tap(page, 'Manual');
  await inSight(page, '#manual-dialog [data-generated=multiplier]');
  await tap(page, 'Close');
  await page.keyboard.type('1');
  await bet(page, 'player');
  await shows(page, '#step-multiplier-mark', 'Right');
  await shows(page, '#streak', '1');
});

test('an older tab does not overwrite the best streak', async (t) => {
  const older = await onExample(t);
  const newer = await older.context().newPage();
  await newer.goto('/');
  await practise(newer, EXAMPLE);
  for (const streak of ['1', '2']) {
    await bet(newer, 'player');
    await shows(newer, '#streak', streak);
    await tap(newer, 'Next bomb');
  }
  await newer.close();
  await bet(older, 'player');
  await shows(older, '#verdict', /1 in a row. Your best is 2/);
});

test('a step is marked after a reload, and after a lost answer', async (t) => {
  const page = await onExample(t, ['ERR_FAILED']);
  await cutOff(page, '**/v1/practice/check');
  await write(page, 'Letter', 'C');
  await shows(page, '#steps-error', /did not answer/);
  await page.unroute('**/v1/practice/check');
  await page.reload();
  await shows(page, '#step-letter-mark', 'Right');
  await loseAnswer(page, '**/v1/practice/check');
  await write(page, 'Digit', '3');
  await tap(page, 'Mark again');
  await shows(page, '#step-digit-mark', 'Right');
  await page.locator('#unmarked').waitFor({ state: 'hidden' });
});

test('an unshuffled bomb has only the boxes that it needs, and a later round’s boxes say which round they mean', async (t) => {
  const page = await site.visit(t, '/#practice');
  await page.getByLabel('Kind of bomb').selectOption('unshuffled');
  await shows(page, '#work-hint', /unshuffled/);
  assert.deepEqual(await page.locator('.drill-step:visible label').allTextContents(), ['Indexes', 'Cards', 'Totals', 'Winner']);
  const [{ player, banker, winner }] = deck('any', 'unshuffled', 1);
  const answers = { Indexes: '1 2 3 4 5', Cards: `${player.join(' ')} vs ${banker.join(' ')}`, Totals: '9 vs 6', Winner: winner };
  for (const [label, value] of Object.entries(answers)) await write(page, label, value);
  await shows(page, '#step-winner-mark', 'Right');

  await dealForPractice(page, { ...EXAMPLE, played: 1 });
  await tap(page, 'Another bomb');
  await shows(page, '#work-hint', /Play 1 round on paper first.*round 2/);
  await shows(page, '#step-first_card_index-hint', 'Where round 1 began');
  await shows(page, '#step-card_indexes-hint', 'Of round 2 only');
  await write(page, 'First index', '29');
  await write(page, 'Indexes', '43 8 36 3');
  await shows(page, '#step-card_indexes-mark', 'Right');
  await tap(page, 'Show the answer');
  await shows(page, '#drill-felt .staked', /Banker \$25/);
});

test('a drill that the last release saved opens with its working, its chips and its streak', async (t) => {
  const page = await onExample(t);
  await page.addInitScript(() => {
    const saved = JSON.parse(sessionStorage.getItem('baccarat-solver.1.practice'));
    const drill = { ...saved.drill, working: { letter: 'C' }, marks: { letter: { isRight: true, detail: '' } }, bets: { player: 30 }, miss: '' };
    sessionStorage.setItem('baccarat-solver.1.practice', JSON.stringify({ ...saved, streak: 3, best: 5, drill }));
  });
  await page.reload();
  await shows(page, '#step-letter-mark', 'Right');
  await tap(page, 'Press the deck');
  await shows(page, '#verdict', /4 in a row. Your best is 5/);
});

test('on a desktop the bomb stays beside the manual, which turns to the step in hand', async (t) => {
  const page = await site.visit(t, '/', { viewport: { width: 1280, height: 720 } });
  await practise(page, EXAMPLE);
  await inSight(page, '#goal');
  await page.locator('#step-cards').focus();
  for (const part of ['#step-cards', '#drawn-bomb', '#manual-pane [data-generated=cards]']) await inSight(page, part);
});

test('a tall pinned bomb does not cover the dealt hands', async (t) => {
  const page = await site.visit(t, '/', { viewport: { width: 1280, height: 900 } });
  await page.route('**/v1/practice?*', (route) => route.continue({ url: `${route.request().url()}&seed=7` }));
  await page.getByRole('tab', { name: 'Practice' }).click();
  await page.getByLabel('Kind of bomb').selectOption('unshuffled');
  await page.locator('.port >> nth=7').waitFor();
  await bet(page, 'player');
  await inSight(page, '#verdict');
  const [bomb, hands] = await Promise.all(['#drawn-bomb', '#drill-hands'].map((part) => page.locator(part).boundingBox()));
  assert.ok(hands.y >= bomb.y + bomb.height, `the hands start at ${hands.y}`);
});

for (const [width, colorScheme] of [[360, 'light'], [360, 'dark'], [1280, 'light']]) {
  test(`every view of Practice passes axe-core and fits, ${colorScheme} at ${width} px`, async (t) => {
    const page = await site.visit(t, '/', { colorScheme, viewport: { width, height: 740 } });
    await practise(page, EXAMPLE);
    for (const part of ['#goal', width === 360 ? '#open-manual' : '#manual-pane-title']) await inSight(page, part);
    await page.locator('#to-manual').focus();
    await page.keyboard.press('Enter');
    await shows(page, '#manual-dialog', /The multiplier/);
    await assertUsable(page);
    await page.keyboard.press('Escape');
    await write(page, 'Letter', 'C');
    await write(page, 'Digit', '7');
    await shows(page, '#step-digit-mark', 'Wrong');
    assert.equal((await page.locator('#step-digit-error').textContent()).split('\n').length, 2);
    for (let chips = 0; chips < 6; chips++) await page.locator('#drill-felt [data-area=tie]').click();
    await assertUsable(page);
    await tap(page, 'Show the answer');
    await shows(page, '#verdict', /The answer/);
    await assertUsable(page);
  });
}
