/** The real binary, a real browser, and the checks that every visit must pass. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before } from 'node:test';

import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';

export const ROOT = path.resolve(import.meta.dirname, '../..');

/** Only a failing test waits this long. */
const PATIENCE_MS = 30_000;

/** A name that is not localhost, so that the page runs as on a LAN: in no secure context. */
export const LAN_HOST = 'phone.test';

const FLAGS = [
  '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic',
  '--no-proxy-server', `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
];

function findProgram(...names) {
  const found = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

async function startService(flags) {
  const folder = mkdtempSync(path.join(tmpdir(), 'baccarat-page-'));
  const binary = path.resolve(ROOT, process.env.BACCARAT_BIN ?? 'target/debug/baccarat-solver');
  const child = spawn(binary, ['--listen', '127.0.0.1:0', '--store', `sqlite:${folder}/test.db`, ...flags],
    { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  const origin = await new Promise((resolve, reject) => {
    const log = [];
    child.on('error', reject).on('close', () => reject(new Error(`the service ended:\n${log.join('\n')}`)));
    createInterface(child.stderr).on('line', (line) => {
      log.push(line);
      const address = /listening on (http:\/\/[\d.:]+)/.exec(line);
      if (address) resolve(address[1]);
    });
  });
  const stop = async () => {
    if (child.kill('SIGKILL')) await once(child, 'close');
    rmSync(folder, { recursive: true });
  };
  return { origin, stop };
}

/** Starts a service with these flags, and Chromium, for the tests of one file. */
export const useSite = (...flags) =>
  useSiteIn(() => chromium.launch({ executablePath: findProgram('chromium', 'chromium-browser'), args: FLAGS }), flags);

/**
 * The same with an ordinary Firefox, which this channel drives over WebDriver BiDi. Playwright 1.65
 * and 1.66 send a command that Firefox ESR 153 lacks, so package.json holds it at 1.64.
 */
export const useSiteInFirefox = () =>
  useSiteIn(() => firefox.launch({ channel: 'moz-firefox', executablePath: findProgram('firefox-esr', 'firefox') }), []);

function useSiteIn(launch, flags) {
  let service;
  let browser;
  before(async () => {
    service = await startService(flags);
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    await service?.stop();
  });

  /**
   * Opens the page on a fresh 360 px phone. The test fails on a script error, a console error or a
   * request to another origin. Chromium logs each failed request as an error, so a test names the
   * ones that it causes in `refusals`.
   */
  async function visit(t, address = '/', { refusals = [], host = '127.0.0.1', ...options } = {}) {
    const origin = service.origin.replace('127.0.0.1', host);
    const context = await browser.newContext({ viewport: { width: 360, height: 740 }, baseURL: origin, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    const isExpected = (text) => text.startsWith('Failed to load resource') && refusals.some((each) => text.includes(each));
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('console', (message) => {
      if (message.type() === 'error' && !isExpected(message.text())) faults.push(message.text());
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== origin) faults.push(`a request to ${request.url()}`);
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }

  /** Asks the service directly. */
  async function api(method, route, body) {
    const response = await fetch(`${service.origin}/v1/${route}`, { method, body: JSON.stringify(body) });
    return response.status === 204 ? null : response.json();
  }

  return { visit, api, url: (address) => service.origin + address };
}

/** Waits until an element is visible and its text equals a string or matches a pattern. */
export async function shows(page, selector, expected) {
  const pattern = typeof expected === 'string' ? new RegExp(`^\\s*${expected.replace(/[^\w\s]/g, '\\$&')}\\s*$`) : expected;
  try {
    await page.locator(selector).filter({ hasText: pattern, visible: true }).first().waitFor();
  } catch {
    assert.fail(`${selector} should show ${expected}, and holds ${JSON.stringify(await page.locator(selector).allInnerTexts())}`);
  }
}

/** No finding by axe-core, of any weight, and nothing wider than the screen. */
export async function assertUsable(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), []);
  const tooWide = await page.evaluate(() => [...document.querySelectorAll('html, dialog, .panel, .hand, button, .choices span')]
    .filter((element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0)
    .map((element) => element.id || element.textContent.slice(0, 40)));
  assert.deepEqual(tooWide, []);
}

/** Waits until the whole of an element is on the screen, with nothing over it. */
export async function inSight(page, selector) {
  await page.waitForFunction((wanted) => {
    const element = document.querySelector(wanted);
    const { top, bottom, left, width, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint(left + width / 2, bottom - 2));
  }, selector).catch(() => assert.fail(`${selector} is out of sight`));
}
