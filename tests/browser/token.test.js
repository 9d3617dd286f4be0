import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertUsable, shows, useSite } from './harness.js';
import { choose, showsBet, strike, tap } from './player.js';
import { EXAMPLE } from './recorded.js';

const TOKEN = 'a-token-for-these-tests';
const site = useSite('--api-tokens', TOKEN);

async function give(page, token) {
  await page.getByLabel('API token').fill(token);
  await tap(page, 'Use this token');
}

test('the page asks for a token until one is taken, then remembers it', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['401'] });
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  await give(page, 'wrong');
  await shows(page, '#token-error', /did not accept/);
  await assertUsable(page);
  await give(page, '“curly”');
  await shows(page, '#token-error', /plain letters/);
  await give(page, TOKEN);
  await showsBet(page, EXAMPLE.rounds[0], 25);
  await strike(page, EXAMPLE.rounds[0]);
  await page.reload();
  await showsBet(page, EXAMPLE.rounds[1], 25);
  assert.deepEqual(addresses.filter((address) => address.includes(TOKEN)), []);
});

test('the question waits while a line is being typed, and takes none of it', async (t) => {
  const page = await site.visit(t, '/', { refusals: ['401'] });
  await choose(page, 'mode', 'paste');
  await page.locator('#edgework').pressSequentially('AB3CD7 dvi rj');
  await shows(page, '#edgework-question', /needs a token/);
  await page.keyboard.type(' parallel serial 25-5000 red');
  await page.locator('#edgework-question button').click();
  await give(page, TOKEN);
  await showsBet(page, EXAMPLE.rounds[0], 25);
});

test('the question can be put off', async (t) => {
  const page = await site.visit(t, EXAMPLE.link, { refusals: ['401'] });
  await tap(page, 'Cancel');
  await shows(page, '#instruction', /needs a token/);
  await tap(page, 'Try again');
  await give(page, TOKEN);
  await showsBet(page, EXAMPLE.rounds[0], 25);
});
