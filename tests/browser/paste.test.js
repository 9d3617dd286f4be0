import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, inSight, shows, useSite } from './harness.js';
import { cutOff, holdAnswer } from './network.js';
import { addPort, assertNoBet, choose, paste, pickTable, showsBet, strike, tap } from './player.js';
import { EXAMPLE, deck } from './recorded.js';

const site = useSite();

/** Another bomb, whose letter E (5) and even digit give index 5. */
const OTHER = '[RJ] [Paralel] // QW2EN4';

const serialIn = (page) => page.getByLabel('Serial number').inputValue();
const portsIn = (page) => page.locator('.counter.some .more').allTextContents();

const marksIn = (page) => page.locator('#edgework-marks mark').allTextContents();

/** Taps a choice under the line. */
const answer = (page, name) => page.locator('#inputs .answers').getByRole('button', { name, exact: true }).first().click();

async function withExamplePasted(t, line = EXAMPLE.edgework) {
  const page = await site.visit(t, '/');
  await paste(page, line);
  await shows(page, '#edgework-read', /Read as AB3CD7/);
  await pickTable(page, EXAMPLE.bomb);
  await shows(page, '#headline', /\$25 on/);
  return page;
}

test('a line that is refused leaves what could be read of it, and nothing of the line before', async (t) => {
  const page = await withExamplePasted(t);
  await paste(page, OTHER);
  await shows(page, '#edgework-doubts', /"Paralel" is not a port/);
  await choose(page, 'mode', 'tap');
  await pickTable(page, EXAMPLE.bomb);
  for (const look of [() => {}, () => page.reload()]) {
    await look();
    await shows(page, '#edgework-doubts', /"Paralel" is not a port/);
    assert.deepEqual([await serialIn(page), await portsIn(page)], ['QW2EN4', ['RJ-45 1']]);
    await assertNoBet(page);
  }
  await addPort(page, 'parallel');
  // Columns 2 and 4 tie, and add up to 6.
  await showsBet(page, deck('red', 'stereo_rca', 5)[0], 25);
  assert.equal(await page.locator('#warnings li, #edgework-doubts li').count(), 0);
});

for (const [way, mend] of [
  ['its choice', (page) => answer(page, 'DVI-D')],
  ['the port’s counter', (page) => choose(page, 'mode', 'tap').then(() => addPort(page, 'dvi_d'))],
]) {
  test(`a mistyped port that is mended by ${way} adds to the port that it resembles`, async (t) => {
    const page = await withExamplePasted(t);
    await paste(page, '[DVI, RJ] [DV, RCA] // AB3CD7');
    await shows(page, '#edgework-marks mark', 'DV');
    await assertNoBet(page);
    await mend(page);
    await showsBet(page, deck('red', 'dvi_d', 29)[0], 25);
    assert.deepEqual(await portsIn(page), ['DVI-D 2', 'RJ-45 1', 'RCA 1']);
  });
}

for (const [way, mend] of [
  ['its choice', (page) => answer(page, 'Parallel')],
  ['a counter', (page) => choose(page, 'mode', 'tap').then(() => addPort(page, 'parallel'))],
]) {
  test(`of two mistyped ports, mending one by ${way} leaves the other in doubt`, async (t) => {
    const page = await withExamplePasted(t);
    await paste(page, 'AB3CD7 [DVI, RJ] [Paralel, Seral]');
    await shows(page, '#edgework-marks mark', 'Seral');
    assert.deepEqual(await marksIn(page), ['Paralel', 'Seral']);
    await mend(page);
    await page.reload();
    await shows(page, '#edgework-doubts', /^"Seral" is not a port[^"]*$/);
    await assertNoBet(page);
    await answer(page, 'Serial');
    await showsBet(page, EXAMPLE.rounds[0], 25);
  });
}

test('a word that is also in the serial number is marked and left out in its own place', async (t) => {
  const page = await site.visit(t);
  await paste(page, '💣 RK3CD7 [DVI, RK] 25-5000 red');
  await shows(page, '#edgework-marks mark', 'RK');
  assert.equal(await page.locator('#edgework-marks mark').evaluate((mark) => mark.previousSibling.data), '💣 RK3CD7 [DVI, ');
  assert.equal(await serialIn(page), 'RK3CD7');
  await answer(page, 'Leave it out');
  await showsBet(page, deck('red', 'dvi_d', 29)[0], 25);
});

test('a tap on anything else leaves a refused word standing between the player and the bet', async (t) => {
  const page = await withExamplePasted(t);
  await paste(page, 'AB3CD7 [RJ] [Paralel]');
  await shows(page, '#edgework-doubts', /Paralel/);
  await choose(page, 'color', 'blue');
  await choose(page, 'mode', 'tap');
  await choose(page, 'bob', 'no');
  await addPort(page, 'usb');
  await shows(page, '#warnings', /"Paralel" is not a port/);
  await assertNoBet(page);
  await answer(page, 'Leave it out');
  await showsBet(page, deck('blue', 'rj45', 29)[0], 25);
});

test('doubts about the color, the placard and a count are each settled by one tap, or by keyboard', async (t) => {
  const page = await site.visit(t);
  await paste(page, 'AB3CD7 dvi 2 rj 25-5000 gren');
  await shows(page, '#edgework-marks mark', 'gren');
  await assertUsable(page);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await showsBet(page, deck('green', 'rj45', 29)[0], 25);
  await inSight(page, '#headline');
  await assertUsable(page);
  await page.locator('#warnings').getByRole('button', { name: '2 DVI-D, RJ-45' }).press('Enter');
  await showsBet(page, deck('green', 'dvi_d', 29)[0], 25);
  assert.equal(await page.locator('#warnings li').count(), 0);
});

test('of two serial numbers in one line, neither is taken until one is chosen', async (t) => {
  const page = await withExamplePasted(t);
  await paste(page, `${EXAMPLE.edgework} QW2EN4`);
  await shows(page, '#edgework-doubts', /two serial numbers/);
  assert.equal(await serialIn(page), '');
  await answer(page, 'AB3CD7');
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('a line that is not yet read outlasts any tap, and gives way only to what was tapped', async (t) => {
  const page = await site.visit(t, '/', { refusals: ['ERR_FAILED'] });
  await cutOff(page);
  await paste(page, 'AB3CD7 dvi rj parallel serial 25-5000 red');
  await shows(page, '#edgework-question', /did not answer/);
  await choose(page, 'mode', 'tap');
  await page.locator('.more').first().click({ force: true });
  await page.unrouteAll();
  const slow = await holdAnswer(page, '**/v1/read');
  await choose(page, 'color', 'blue');
  await slow.release();
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  await shows(page, '#port-total', '4 in all');
});

for (const [when, finish] of [['after Solved', (page) => tap(page, 'Solved').then(() => shows(page, '#headline', 'Disarmed'))], ['over a first bet', () => {}]]) {
  test(`the next bomb’s line, pasted ${when}, gets no bet on the old placard and color`, async (t) => {
    const page = await withExamplePasted(t);
    await finish(page);
    await paste(page, 'QW2EN4 [RJ]');
    await shows(page, '#instruction', 'Still needed: placard, deck color.');
    await pickTable(page, { ...EXAMPLE.bomb, color: 'green' });
    await showsBet(page, deck('green', 'rj45', 5)[0], 25);
    await tap(page, 'Last game');
    await shows(page, '#understood', /AB3CD7 · DVI-D, Parallel, RJ-45, Serial.*red deck/);
  });
}

test('the line before does not come back while the answer about a new one is slow', async (t) => {
  const page = await withExamplePasted(t);
  const slow = await holdAnswer(page, '**/v1/read');
  await paste(page, `${OTHER.replace('Paralel', 'Parallel')} 25-5000 red`);
  await choose(page, 'mode', 'tap');
  await slow.arrived;
  assert.deepEqual([await serialIn(page), await portsIn(page)], ['', []]);
  await assertNoBet(page);
  await slow.release();
  await showsBet(page, deck('red', 'stereo_rca', 5)[0], 25);
  assert.equal(await serialIn(page), 'QW2EN4');
});

test('a mend by tapping outlasts a look at Paste it, which then holds the mended line', async (t) => {
  const page = await withExamplePasted(t, 'AB3CD7 [DVI, RJ] [Parallel]');
  await choose(page, 'mode', 'tap');
  await addPort(page, 'serial');
  await choose(page, 'mode', 'paste');
  await showsBet(page, EXAMPLE.rounds[0], 25);
  assert.equal(await page.locator('#edgework').inputValue(), 'AB3CD7, DVI-D, Parallel, RJ-45, Serial');
  await choose(page, 'mode', 'tap');
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await shows(page, '#port-total', '4 in all');
});

test('the line that taps make is read back as they were', async (t) => {
  const page = await withExamplePasted(t, 'AB3CD7, ps2, rca, rca, serial, serial, serial, hdmi, component video');
  await choose(page, 'mode', 'tap');
  for (const bob of ['no', 'lit']) {
    await choose(page, 'bob', bob);
    const { understood, warnings } = await site.api('POST', 'solve', { text: await page.locator('#edgework').inputValue(), limits: '25-5000', color: 'red' });
    assert.deepEqual([understood.ports.sort().join(), understood.lit_indicators, warnings],
      ['component_video,hdmi,ps2,serial,serial,serial,stereo_rca,stereo_rca', bob === 'lit' ? ['BOB'] : [], []]);
  }
});

test('a paste’s warning lasts through Tap it in, a round, a reload and another port, until it is settled', async (t) => {
  const page = await withExamplePasted(t, `${EXAMPLE.edgework} // frobnicate`);
  for (const act of [() => choose(page, 'mode', 'tap'), () => strike(page, EXAMPLE.rounds[0]), () => page.reload()]) {
    await act();
    await shows(page, '#warnings', /"frobnicate"/);
    await shows(page, '#edgework-doubts', /"frobnicate"/);
  }
  await addPort(page, 'usb');
  await shows(page, '#understood', /USB/);
  await answer(page, 'It is right as read');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.equal(await page.locator('#warnings li').count(), 0);
});

test('a warning about BOB outlasts a change of ports, and goes with a change of BOB', async (t) => {
  const page = await withExamplePasted(t, 'AB3CD7 [DVI, RJ] [DVI, RJ] [DVI, RJ] [DVI, RJ] lit FRK, BOB');
  await shows(page, '#warnings', /BOB was read as lit/);
  await choose(page, 'mode', 'tap');
  await addPort(page, 'serial');
  await shows(page, '#understood', /Serial/);
  await shows(page, '#warnings', /BOB was read as lit/);
  await choose(page, 'bob', 'no');
  await shows(page, '#understood', /no lit BOB/);
  assert.equal(await page.locator('#warnings li').count(), 0);
});

test('a line that leaves out a game’s lit BOB does not put it out', async (t) => {
  const plates = 'AB3CD7 [DVI, RJ] [DVI, RJ] [DVI, RJ] [DVI, RJ]';
  const page = await withExamplePasted(t, `${plates} lit BOB`);
  await tap(page, 'Bet refused');
  await shows(page, '#history', /Bet refused/);
  await paste(page, `${plates} [Serial]`);
  await shows(page, '#instruction', 'Still needed: lit BOB or no lit BOB.');
  await assertNoBet(page);
  await paste(page, `${plates} [Serial] lit BOB`);
  await shows(page, '#understood', /Serial.* · lit BOB/);
});

test('one line can give the placard and the color, which go with it and give way to a tap', async (t) => {
  const page = await site.visit(t, '/');
  const line = 'AB3CD7 dvi rj parallel serial 25-5000 red';
  await paste(page, line);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await paste(page, EXAMPLE.edgework);
  await shows(page, '#instruction', 'Still needed: placard, deck color.');
  await paste(page, line);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await choose(page, 'color', 'blue');
  await showsBet(page, deck('blue', 'stereo_rca', 29)[0], 25);
  assert.doesNotMatch(await page.locator('#edgework').inputValue(), /red/);
});

test('a line that says nothing of ports is not taken to have none', async (t) => {
  const page = await site.visit(t, '/');
  await pickTable(page, EXAMPLE.bomb);
  await paste(page, 'AB3CD7');
  await shows(page, '#instruction', /ports/);
  await assertNoBet(page);
});

test('a short serial number is named at its field, but not while it is being typed', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await page.getByLabel('Serial number').fill('AB3CD');
  await shows(page, '#instruction', 'Still needed: the whole serial number.');
  assert.equal(await page.getByLabel('Serial number').getAttribute('aria-invalid'), 'false');
  await page.keyboard.press('Tab');
  await shows(page, '#serial-error', '5 characters, not 6');
  assert.equal(await page.getByLabel('Serial number').getAttribute('aria-invalid'), 'true');
  await assertNoBet(page);
});

test('nor is one red while it is being typed at the end of a line', async (t) => {
  const page = await site.visit(t);
  await paste(page, '[DVI] AB3CD');
  await shows(page, '#edgework-marks mark', 'AB3CD');
  const isRed = () => page.locator('#edgework-marks mark').evaluate((mark) => {
    const [red, green] = getComputedStyle(mark).boxShadow.match(/\d+/g).map(Number);
    return red > 2 * green;
  });
  assert.equal(await isRed(), false);
  await page.keyboard.press('Tab');
  assert.equal(await isRed(), true);
});

test('an error is in a player’s words, and one tap from the answer brings it into sight', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['422'] });
  await page.getByText('Not the first round?').click();
  await page.getByLabel('Rounds played on this deck').fill('20');
  await shows(page, '#rounds_played-error', /replaced/);
  assert.doesNotMatch(await page.locator('#module').innerText(), /[a-z]_[a-z]/);
  await page.getByText('Not the first round?').click();
  await tap(page, 'Show me where');
  await inSight(page, '#rounds_played-error');
});
