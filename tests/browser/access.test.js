import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, shows, useSite } from './harness.js';
import { addPort, choose, paste, showsBet, strike, tap, tapIn } from './player.js';
import { EXAMPLE, deck } from './recorded.js';

const site = useSite();

const SCREENS = [
  { colorScheme: 'light', viewport: { width: 360, height: 740 } },
  { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
];

for (const screen of SCREENS) {
  test(`every view passes axe-core and fits, ${screen.colorScheme} at ${screen.viewport.width} px`, async (t) => {
    const page = await site.visit(t, '/', { ...screen, refusals: ['422'] });
    await choose(page, 'min', 100);
    await assertUsable(page);
    await tapIn(page, { ...EXAMPLE.bomb, ports: ['dvi_d'] });
    await strike(page, EXAMPLE.rounds[0]);
    await shows(page, '#suspects', /column 6/);
    await page.getByText('Show the working').click();
    await shows(page, '#working-steps', /first index is 29/);
    await assertUsable(page);
    for (const step of ['Struck', 'Deck changed']) {
      await tap(page, step);
      await assertUsable(page);
      await tap(page, 'Cancel');
    }
    await paste(page, `AB3CD7 [${'x'.repeat(200)}]`);
    await shows(page, '#edgework-error', /xxx/);
    await assertUsable(page);

    await page.getByRole('tab', { name: 'Casino' }).click();
    await page.getByText('Shoe options').click();
    await page.getByLabel('Seed').fill('8');
    await page.locator('#casino-felt [data-area=banker]').click();
    await tap(page, 'Deal');
    await shows(page, '#offer-title', /Insure/);
    await assertUsable(page);
    await tap(page, 'Insure');
    await shows(page, '#round-result', /wins/);
    await assertUsable(page);
  });
}

test('on a phone a bar shows the bet while the form is on screen, and leads to it', async (t) => {
  const page = await site.visit(t, EXAMPLE.link);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await addPort(page, 'usb');
  await page.evaluate(() => scrollTo(0, 0));
  await shows(page, '#peek', /\$25 on Player/);
  await page.locator('#peek').click();
  await page.locator('#peek').waitFor({ state: 'hidden' });
  const { y, height } = await page.locator('#struck').boundingBox();
  assert.ok(y + height <= page.viewportSize().height);
});

test('a game and a casino round can be played by keyboard alone', async (t) => {
  const page = await site.visit(t);
  const { keyboard } = page;
  /** Tabs to a control, round the page if need be, and presses keys there. */
  const press = async (selector, ...keys) => {
    const control = page.locator(selector);
    await page.locator(`${selector}:not([aria-disabled=true])`).waitFor();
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
  await press('#deck-changed', 'Enter', 'Space', 'Tab', '2', 'Enter');
  await showsBet(page, deck('blue', 'stereo_rca', 29 + 2)[0], 25);
  await press('#solved', 'Enter');
  await shows(page, '#headline', 'Disarmed');

  await press('#module-tab', 'ArrowRight');
  await press('#casino-felt [data-area=tie]', 'Enter');
  await press('#deal', 'Enter');
  await shows(page, '#settlement', /^Tie (−\$25|\+\$200)$/);
});
