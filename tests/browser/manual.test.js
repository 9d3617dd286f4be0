import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { assertUsable, useSite } from './harness.js';
import { practise } from './player.js';
import { EXAMPLE } from './recorded.js';

const site = useSite();

const poppler = (tool, pdf, ...flags) => execFileSync(tool, [...flags, '-', ...(tool === 'pdftotext' ? ['-'] : [])], { input: pdf, maxBuffer: 1 << 26 });

/** The pixels of one page, at two to a millimeter. */
function pixelsOf(pdf, number) {
  const image = poppler('pdftoppm', pdf, '-r', '51', '-f', number, '-l', number);
  const [header, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(image.toString('latin1', 0, 30));
  return Array.from({ length: width * height }, (_, place) => {
    const [x, y] = [place % width, Math.floor(place / width)];
    const start = header.length + place * 3;
    return { mmFromEdge: Math.min(x, y, width - x, height - y) / 2, channels: [...image.subarray(start, start + 3)] };
  });
}

for (const format of ['A4', 'Letter']) {
  test(`on ${format} the manual takes two pages and the lookup sheet one, in black and white and clear of the edges`, async (t) => {
    const page = await site.visit(t, '/manual', { colorScheme: 'dark' });
    const pdf = await page.pdf({ format, printBackground: true });
    const pages = poppler('pdftotext', pdf, '-layout').toString().split('\f').slice(0, -1);
    assert.equal(pages.length, 3);
    assert.match(pages[0], /Baccarat manual.*6\. List the indexes/s);
    assert.match(pages[1], /7\. Deal four cards.*Stack the largest chip first/s);
    // Every line of the sheet is whole: a first index and six winners, for each of the four colors.
    const lines = pages[2].match(/^\s*(\d+)(?: +[PBT]){6}(?: +\1(?: +[PBT]){6}){3}$/gm);
    assert.deepEqual(lines.map((line) => parseInt(line)), Array.from({ length: 52 }, (_, row) => row + 1));
    for (const number of ['1', '2', '3']) {
      const pixels = pixelsOf(pdf, number);
      const inked = pixels.filter(({ channels }) => channels[0] < 255);
      assert.ok(pixels.every(({ channels }) => new Set(channels).size === 1), `page ${number} has color`);
      assert.ok(inked.every(({ mmFromEdge }) => mmFromEdge > 10), `page ${number} has ink near an edge`);
      assert.ok(inked.length > pixels.length / 20 && inked.length < pixels.length * 0.7, `page ${number} is blank or dark`);
    }
  });
}

test('the manual fits a phone and a desktop, light and dark', async (t) => {
  for (const [width, colorScheme] of [[360, 'dark'], [1280, 'light']]) {
    await assertUsable(await site.visit(t, '/manual', { colorScheme, viewport: { width, height: 740 } }));
  }
});

test('Practice shows the same text and tables as the printed manual, which needs no script', async (t) => {
  const printed = await site.visit(t, '/manual', { javaScriptEnabled: false });
  const page = await site.visit(t);
  await practise(page, EXAMPLE);
  const sheets = await printed.locator('article:not(#lookup)').allTextContents();
  assert.match(sheets.join(), /table limits.*If Player stood, Banker draws on 0 to 5/s);
  for (const holder of ['#manual-pane', '#manual-dialog']) assert.deepEqual(await page.locator(`${holder} article`).allTextContents(), sheets);
});
