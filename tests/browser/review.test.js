import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, shows, useSite } from './harness.js';
import { holdAnswer } from './network.js';
import { chooseLog, tap } from './player.js';
import { LOGS, logOf } from './recorded.js';

const site = useSite();

const strikesOf = (presses) => presses.reduce((sum, { strikes }) => sum + strikes, 0);

test('each recorded press is shown with its outcome, and each strike with a cause', async (t) => {
  const page = await site.visit(t, '/#review');
  const bombs = LOGS.slice(0, 8);
  const modules = bombs.flatMap((bomb) => bomb.modules);
  const presses = modules.flatMap((module) => module.presses);
  await chooseLog(page, bombs.map(logOf).join(''));
  await shows(page, '#review-summary', new RegExp(`^${modules.length} Baccarat modules on 8 bombs: .* ${strikesOf(presses)} strikes`));
  const shown = await page.locator('.press[data-outcome]').evaluateAll((items) => items.map((item) =>
    [item.dataset.outcome, item.matches('.struck') && item.querySelector('.cause').textContent !== '', item.querySelector('.hands') !== null]));
  assert.deepEqual(shown, presses.map(({ outcome, strikes }) => [outcome, strikes > 0, outcome !== 'refused']));
  // The first bomb's first module backed Player on a Banker win.
  await shows(page, '#reviewed h2', /Bomb 1 RX8AP3 · DVI-D, PS\/2, RJ-45/);
  await shows(page, '.press >> nth=0', /^The other hand wonRound 1 · Lost · 1 strike.*a guess\. If you followed the shortened.*\$25 on Banker would have disarmed it.*\$25 on Player.*Banker 3 wins/);
});

test('only the lines that matter leave the device, from a dropped file in UTF-16 with stamps', async (t) => {
  const page = await site.visit(t, '/#review');
  const log = logOf(LOGS[0]);
  const others = [
    'Loading C:\\Users\\PRIVATE\\Steam\\mods',
    '[TwitchPlays] PRIVATE said: [Baccarat #1] is hard',
    '[StateSaver] Signed in as PRIVATE',
    '(Filename: C:/PRIVATE/Debug.cpp Line: 51)',
    'PRIVATE'.repeat(50_000),
  ];
  const noisy = log.trim().split('\n').flatMap((line, index) => [`${index % 2 ? ' INFO' : 'DEBUG'} ${index % 3 ? '2017-05-19' : '19 May 2017'} 16:33:55,569 ${line}`, others[index] ?? others[3]]);
  const bytes = Buffer.from(`\ufeff${noisy.join('\r\n')}`, 'utf16le').toString('base64');
  const dataTransfer = await page.evaluateHandle((encoded) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0))], 'Player.log'));
    return transfer;
  }, bytes);
  const [request] = await Promise.all([page.waitForRequest('**/v1/logs'), page.dispatchEvent('#review-title', 'drop', { dataTransfer })]);
  assert.equal(request.postData().replace(/\n+/g, '\n'), log);
  await shows(page, '#review-summary', '2 Baccarat modules on 1 bomb: 2 disarmed, 1 strike.');
});

test('the page reads each form of a file as /v1/logs does, with no list of tags of its own', async (t) => {
  const page = await site.visit(t, '/#review');
  const log = logOf(LOGS[0]);
  const each = (change) => log.replace(/^.+$/gm, change);
  const files = {
    'UTF-16 with no mark': Buffer.from(log, 'utf16le'),
    'big-endian UTF-16 with no mark': Buffer.from(log, 'utf16le').swap16(),
    'big-endian UTF-16': Buffer.from(`\ufeff${log}`, 'utf16le').swap16(),
    'Latin-1': Buffer.from(`[State] caf\u00e9\n${log.replace(/[♥♣♦♠]/g, '?')}`, 'latin1'),
    'carriage returns': log.replaceAll('\n', '\r'),
    'stamps in brackets': each('[WARN] [2024-03-02T09:10:11Z] $&'),
    'tags spaced otherwise': log.replaceAll('[Baccarat #', '[baccarat#'),
    'trailers': each('$& (Filename: C:/a.cpp Line: 51)'),
    'a quotation': `${log}[TwitchPlays] [Baccarat #9] Table limits are $5 to $200\n`,
    'no bomb played': '[State] Enter SetupState\n',
  };
  for (const [name, content] of Object.entries(files)) {
    const direct = await fetch(site.url('/v1/logs'), { method: 'POST', body: content });
    const [response] = await Promise.all([page.waitForResponse('**/v1/logs'), chooseLog(page, content)]);
    assert.deepEqual([response.status(), await response.json()], [200, await direct.json()], name);
  }
  assert.doesNotMatch(await (await fetch(site.url('/web/review/lines.js'))).text(), /Widget|Baccarat/);
});

/** The recorded bomb whose module saw its deck replaced. */
const REPLACED = LOGS.find(({ lines, modules }) => lines.filter((line) => line.includes('Creating new deck')).length > modules.length);

test('each deck change is shown as the module logged it, and the strikes can be seen alone', async (t) => {
  const page = await site.visit(t, '/#review');
  await shows(page, '#log-help', /Windows%APPDATA%.*output_log.txt.*macOS.*Linux/s);
  await chooseLog(page, logOf(REPLACED));
  await shows(page, '#review-summary', /strikes/);
  const logged = REPLACED.modules.flatMap(({ number }) => REPLACED.lines
    .map((line) => new RegExp(`#${number}\\] Creating new deck at (\\d+) solves, color is (\\w+)`).exec(line)).filter(Boolean).slice(1));
  assert.deepEqual((await page.locator('.deck-change').allTextContents()).map((text) => /to (\w+), with (\d+)/.exec(text).slice(1)),
    logged.map(([, solved, color]) => [color.toLowerCase(), solved]));

  const presses = REPLACED.modules.flatMap((module) => module.presses);
  assert.equal(await page.locator('.press:visible').count(), presses.length);
  await page.getByLabel('Strikes only').check();
  assert.equal(await page.locator('.press:visible').count(), presses.filter(({ strikes }) => strikes > 0).length);
  await chooseLog(page, logOf({ ...LOGS[0], lines: LOGS[0].lines.filter((line) => line.includes('Table limits')) }));
  await shows(page, '.logged-module', /never pressed/);
});

for (const [width, colorScheme] of [[360, 'light'], [360, 'dark'], [1280, 'light']]) {
  test(`a strike opens its own round’s working by keyboard, and every view passes axe-core, ${colorScheme} at ${width} px`, async (t) => {
    const page = await site.visit(t, '/#review', { colorScheme, viewport: { width, height: 740 } });
    await assertUsable(page);
    await chooseLog(page, logOf(REPLACED));
    const strike = page.locator('.deck-change ~ .struck:has(.hands)').first();
    await strike.getByRole('button').focus();
    await assertUsable(page);
    await page.keyboard.press('Enter');
    await shows(page, '#press-working', /this deck appeared with \d+ modules? solved/);
    for (const title of await strike.locator('.hand p').allTextContents()) {
      const [side, total] = title.split(' ');
      await shows(page, '#press-working', new RegExp(`The higher total wins:.*${side} [\\w ]+ \\(${total}\\)`));
    }
    await assertUsable(page);
    await tap(page, 'Close');
    assert.ok(await strike.evaluate((item) => item.contains(document.activeElement)));
  });
}

test('a garbled line is named by its number in the file, and a line that was cut off is said to be', async (t) => {
  const page = await site.visit(t, '/#review');
  const lines = [...logOf(LOGS[0]).split('\n').slice(0, -2), ...Array(30).fill('Loading')];
  await chooseLog(page, [...lines, '[Baccarat #1] Betting $?! on Player', '[Baccarat #3] Table limits are $25 to $50'].join('\r\n'));
  await shows(page, '#log-warnings', new RegExp(`middle of a line.*from line ${lines.length + 1}\\.`));
});

test('a file that is no log is not sent, and a log without the module says so', async (t) => {
  const page = await site.visit(t, '/#review');
  const sent = [];
  page.on('request', (request) => request.url().includes('/v1/') && sent.push(request.url()));
  await chooseLog(page, Buffer.alloc(100_000, 0x89));
  await shows(page, '#review-error', /output_log.txt holds no bomb/);
  assert.deepEqual(sent, []);
  await chooseLog(page, logOf({ ...LOGS[0], lines: [] }));
  await shows(page, '#review-summary', 'This log has 1 bomb, and no Baccarat module.');
});

test('a late review does not replace that of the log chosen after it', async (t) => {
  const page = await site.visit(t, '/#review');
  const slow = await holdAnswer(page, '**/v1/logs');
  await chooseLog(page, logOf(LOGS[0]));
  await slow.arrived;
  await chooseLog(page, logOf(LOGS[1]));
  await shows(page, '#reviewed h2', new RegExp(LOGS[1].serial));
  await slow.release();
  await page.evaluate(() => fetch('healthz'));
  await shows(page, '#reviewed h2', new RegExp(LOGS[1].serial));
});
