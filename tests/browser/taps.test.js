import assert from 'node:assert/strict';
import { test } from 'node:test';

import { shows, useSite } from './harness.js';
import { holdAnswer } from './network.js';
import { area, button, doubleTap, inSecondRound, recordedIn, showsBet, sitDown, strike, tap } from './player.js';
import { EXAMPLE } from './recorded.js';

const site = useSite();

const slots = (page) => page.locator('#slots button').allTextContents();
const dialogOpens = (page) => () => page.locator('#struck-dialog').waitFor();

/** Scrolls until a control's middle is at a height on the screen, as far as the page allows. */
const bringTo = (control, y) => control.evaluate((element, wanted) => {
  const { top, height } = element.getBoundingClientRect();
  scrollBy(0, top + height / 2 - wanted);
}, y);

for (const touch of [false, true]) {
  test(`a second ${touch ? 'touch' : 'click'} on Struck enters no rank, and a later one on the same spot does`, async (t) => {
    const page = await site.visit(t, EXAMPLE.link, { hasTouch: touch });
    await showsBet(page, EXAMPLE.rounds[0], 25);
    await bringTo(button(page, 'Struck'), 540);
    const rank = await doubleTap(page, button(page, 'Struck'), dialogOpens(page), { touch });
    assert.match(rank, /^(\d+|[AJQK?])$/);
    await (touch ? page.locator('#ranks button', { hasText: rank }).tap() : page.locator('#ranks button', { hasText: rank }).click());
    await shows(page, '#slots button', rank);
    assert.deepEqual(await slots(page), [rank, '', '', '']);
  });
}

test('a tap elsewhere, and a key, count at once', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  // With the clock stopped, no time passes after the first tap however busy the machine is.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await tap(page, 'Struck');
  await page.keyboard.press('j');
  await tap(page, 'Cancel');
  await tap(page, 'Struck');
  await button(page, 'Ace').click({ force: true });
  assert.deepEqual(await slots(page), ['A', '', '', '']);
});

test('a port and a rank can be tapped twice in a row', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await tap(page, 'Struck');
  await doubleTap(page, button(page, 'King'));
  assert.deepEqual(await slots(page), ['K', 'K', '', '']);
  await tap(page, 'Cancel');
  await doubleTap(page, page.locator('.more', { hasText: 'PS/2' }));
  await shows(page, '#port-total', '6 in all');
});

test('a second tap on Check ports adds no port', async (t) => {
  const page = await site.visit(t, EXAMPLE.link.replace(',serial', ''));
  await strike(page, EXAMPLE.rounds[0]);
  await page.getByText('Something else').click();
  await bringTo(button(page, 'Check ports'), 365);
  const under = await doubleTap(page, button(page, 'Check ports'));
  assert.match(under, /^(−|\S+ [+\d])$/);
  await shows(page, '#port-total', '3 in all');
});

test('a second tap on Undo takes no second step, though the answer came between the taps', async (t) => {
  const { page } = await inSecondRound(site, t);
  await strike(page, EXAMPLE.rounds[1]);
  await strike(page, EXAMPLE.rounds[2]);
  await tap(page, 'Undo');
  await shows(page, '#notice', /Took back/);
  assert.equal(await doubleTap(page, button(page, 'Undo'), () => shows(page, '#deck-and-round', /round 2/)), 'Undo');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.equal((await recordedIn(page)).length, 1);
});

for (const [answer, gapMs] of [['quick', 150], ['slow', 700]]) {
  test(`a second tap on Insure moves no bet and picks no chip, after a ${answer} answer`, async (t) => {
    const { page } = await sitDown(site, t, { seed: 8 });
    await tap(page, 'Deal');
    const held = await holdAnswer(page, '**/insurance');
    const under = await doubleTap(page, button(page, 'Insure'), async () => {
      await held.arrived;
      // The answer comes no sooner than the second tap's own time.
      await new Promise((resolve) => setTimeout(resolve, gapMs));
      await held.release();
      await shows(page, '#round-result', /wins/);
    }, { gapMs });
    assert.match(under, /Player|Banker|^\$\d+$/);
    assert.deepEqual(await page.locator('#casino-felt .staked').allTextContents(), ['Banker $100']);
    await area(page, 'player').click();
    assert.deepEqual(await page.locator('#casino-felt .staked').allTextContents(), ['Player $100']);
  });
}

test('a second tap on New shoe, on a page that it scrolls, neither deals nor moves a chip', async (t) => {
  const { page } = await sitDown(site, t, { seed: 8 });
  for (const target of ['#deal', '#casino-felt [data-area=player]']) {
    const y = await page.locator(target).evaluate((element) => element.getBoundingClientRect().top + scrollY + 20);
    // A long page lets the button come to any height.
    await page.locator('footer').evaluate((footer) => { footer.style.height = '100vh'; });
    await bringTo(button(page, 'New shoe'), y);
    const under = await doubleTap(page, button(page, 'New shoe'), () => page.waitForFunction(() => scrollY === 0));
    assert.match(under, /^(Deal|Player)$/);
    assert.equal(await page.locator('#casino').getAttribute('aria-busy'), 'false');
    assert.ok(await page.locator('#insurance').isHidden());
    assert.deepEqual(await page.locator('#casino-felt .staked').allTextContents(), ['Banker $100']);
  }
});

test('a second tap on Deal deals no second round, and at the end of a shoe does not wipe the net', async (t) => {
  const { page, shoe } = await sitDown(site, t, { seed: 8 });
  await page.getByLabel('Offer insurance').uncheck();
  assert.equal(await doubleTap(page, button(page, 'Deal'), () => shows(page, '#shoe-net', '−$100')), 'Deal');
  assert.equal(await page.locator('#casino').getAttribute('aria-busy'), 'false');
  assert.equal((await site.api('GET', shoe)).history.length, 1);

  while (!(await site.api('POST', `${shoe}/rounds`)).cut_card_out);
  await page.reload();
  await shows(page, '#cut-card', /next round is the shoe’s last/);
  const under = await doubleTap(page, button(page, 'Deal'), () => shows(page, '#cut-card', /finished/));
  assert.equal(under, 'Shuffle a new shoe');
  assert.equal(await page.locator('#casino').getAttribute('aria-busy'), 'false');
  await shows(page, '#shoe-facts', /finished/);
});
