import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { ROOT, useSite } from './harness.js';

const site = useSite();

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

test('every file in web/ is served under a strict policy: markup within the page, and the rest as it is', async () => {
  for (const name of readdirSync(path.join(ROOT, 'web'), { recursive: true }).filter(path.extname)) {
    const response = await fetch(site.url(name.endsWith('.html') ? (name.startsWith('manual') ? '/manual' : '/') : `/web/${name}`));
    const served = await response.text();
    const parts = readFileSync(path.join(ROOT, 'web', name), 'utf8').split(/<!--#include .*?-->/);
    assert.ok(parts.every((part) => served.includes(part)) && !served.includes('<!--#include'), name);
    const headers = Object.fromEntries(response.headers);
    assert.equal(headers['content-type'].split(';')[0], TYPES[path.extname(name)]);
    assert.match(headers['content-security-policy'], /^default-src 'none';.*frame-ancestors 'none'/);
    assert.doesNotMatch(headers['content-security-policy'], /unsafe|\*|:/);
    assert.equal(headers['x-content-type-options'], 'nosniff');
    assert.equal(headers['referrer-policy'], 'no-referrer');
  }
});

test('a browser asks before each use of a file, and gets it again only if it changed', async () => {
  const get = (tag) => fetch(site.url('/web/main.js'), { headers: { 'If-None-Match': tag } });
  const other = (await fetch(site.url('/web/common/api.js'))).headers.get('etag');
  const changed = await get(other);
  assert.equal(changed.status, 200);
  assert.equal(changed.headers.get('cache-control'), 'no-cache');
  const tag = changed.headers.get('etag');
  for (const held of [tag, `${other}, W/${tag}`, tag.replace(/"$/, '-gzip"')]) assert.equal((await get(held)).status, 304);
});
