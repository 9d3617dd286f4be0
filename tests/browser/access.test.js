import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, shows, useSite } from './harness.js';
import { cutOff } from './network.js';
import { addPort, choose, dealForPractice, paste, showsBet, strike, tap, tapIn } from './player.js';
import { EXAMPLE, LOGS, deck, logOf } from './recorded.js';

const site = useSite();

const SCREENS = [
  { colorScheme: 'light', viewport: { width: 360, height: 740 } },
  { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
];

for (const screen of SCREENS) {
  test(`every view passes axe-core and fits, ${screen.colorScheme} at ${screen.viewport.width} px`, async (t) => {
    const page = await site.visit(t, '/', { ...screen, refusals: ['422', 'ERR_FAILED'] });
    await choose(page, 'min', 100);
    await assertUsable(page);
    await tapIn(page, { ...EXAMPLE.bomb, ports: ['dvi_d'] });
    await tap(page, 'Struck');
    for (const kind of ['totals', 'winner', 'cards']) {
      await choose(page, 'seen', kind);
      await assertUsable(page);
    }
    await tap(page, 'I missed the cards');
    await shows(page, '#chance', /%/);
    await page.getByText('Show the working').click();
    await shows(page, '#working-steps', /first index is 29/);
    await assertUsable(page);
    await tap(page, 'Deck changed');
    await assertUsable(page);
    await tap(page, 'Cancel');
    await cutOff(page);
    await strike(page, EXAMPLE.rounds[1]);
    await assertUsable(page);
    await page.unrouteAll();
    await tap(page, 'Forget it');
    await paste(page, `AB3CD7 [${'x'.repeat(200)}]`);
    await shows(page, '#edgework-doubts', /xxx/);
    await assertUsable(page);

    await page.getByRole('tab', { name: 'Casino' }).click();
    await page.getByText('Shoe options').click();
    await page.getByLabel('Seed').fill('8');
    await page.locator('[name=side_bets]').first().waitFor();
    for (const box of await page.locator('[name=side_bets]').all()) await box.check();
    for (const name of ['banker', 'banker_bonus', 'banker_pair']) await page.locator(`#casino-felt [data-area=${name}]`).click();
    const [created] = await Promise.all([page.waitForResponse('**/v1/casino/shoes'), tap(page, 'Deal')]);
    await shows(page, '#offer-title', /Insure/);
    await assertUsable(page);
    await tap(page, 'Insure');
    await shows(page, '#round-result', /wins/);
    const rounds = `casino/shoes/${(await created.json()).id}/rounds`;
    while (!(await site.api('POST', rounds)).cut_card_out);
    await page.reload();
    await page.locator('#roads').waitFor();
    await assertUsable(page);
    await page.locator('.marks button').last().click();
    await assertUsable(page);
  });
}

test('on a phone a bar shows the bet while the form is on screen, and leads to it', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await addPort(page, 'usb');
  await page.evaluate(() => scrollTo(0, 0));
  await shows(page, '#bet-bar', /\$25 on Player/);
  await page.locator('#bet-bar').click();
  await page.locator('#bet-bar').waitFor({ state: 'hidden' });
  const { y, height } = await page.locator('#struck').boundingBox();
  assert.ok(y + height <= page.viewportSize().height);
});

test('every tab can be played by keyboard alone', async (t) => {
  const page = await site.visit(t);
  const { keyboard } = page;
  /** Tabs to a control, round the page if need be, and presses keys there. */
  const press = async (selector, ...keys) => {
    const control = page.locator(selector);
    await control.waitFor();
    for (let stops = 0; !await control.evaluate((element) => element === document.activeElement); stops++) {
      assert.ok(stops < 80, `Tab never reaches ${selector}`);
      await keyboard.press('Tab');
    }
    for (const key of keys) await keyboard.press(key);
  };
  await press('#serial', ...'AB3CD7', 'Enter');
  for (const port of ['DVI-D', 'Parallel', 'RJ-45', 'Serial']) await press(`.more[aria-label^="${port}"]`, 'Space');
  await press('[name=min][value="5"]', 'ArrowRight', 'ArrowRight');
  await press('[name=max][value="1000"]', ...Array(5).fill('ArrowRight'));
  await press('[name=color][value=red]', 'Space');
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await press('#struck', 'Enter', 'j', '8', 'Backspace', '9', '2', 'a');
  await showsBet(page, EXAMPLE.rounds[1], 25);
  await press('#undo', 'Enter');
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await press('#struck', 'Enter', 'Shift+Tab', 'ArrowRight', '9', '3');
  await shows(page, '#history', 'Struck, totals 9 vs 3');
  await press('#deck-changed', 'Enter', 'Space', 'Tab', '2', 'Enter');
  await showsBet(page, deck('blue', 'stereo_rca', 29 + 2)[0], 25);
  await press('#solved', 'Enter');
  await shows(page, '#headline', 'Disarmed');

  await dealForPractice(page, EXAMPLE);
  await press('#module-tab', 'ArrowRight');
  await press('#step-letter', 'c', 'Enter', '3', 'Enter');
  await shows(page, '#step-digit-mark', 'Right');
  await press('#drill-felt [data-area=player]', 'Enter');
  await press('#press-deck', 'Enter');
  await shows(page, '#verdict', /Disarmed/);

  await press('#practice-tab', 'ArrowRight');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('#log-file', 'Space')]);
  await chooser.setFiles({ name: 'Player.log', mimeType: 'text/plain', buffer: Buffer.from(logOf(LOGS[0])) });
  await shows(page, '#review-summary', /2 Baccarat modules/);

  await press('#review-tab', 'ArrowRight');
  await press('#casino-felt [data-area=tie]', 'Enter');
  await press('#deal', 'Enter');
  await shows(page, '#settlement', /Tie\$25(−\$25|\+\$200)$/);
  await press('.marks button', 'Enter');
  await shows(page, '#past-round', /Tie\$25/);
});
