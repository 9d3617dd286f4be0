/**
 * A hurried player on a poor connection, at random. After every move, any bet on show must be the
 * service's bet for the form and the history on show, and a line with typos must give no bet until
 * each is settled. The page is scrolled at random before a tap. `WALK_SEEDS=3,4,5` walks other ways.
 */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useSite } from './harness.js';
import { addPort, button, choose, doubleTap, paste, rankOf } from './player.js';
import { EXAMPLE, deck } from './recorded.js';

const site = useSite();

const SEEDS = (process.env.WALK_SEEDS ?? '1,2').split(',').map(Number);
const MOVES = 70;

const PORTS = ['dvi_d', 'parallel', 'ps2', 'rj45', 'serial', 'stereo_rca', 'usb'];
const SERIALS = ['AB3CD7', 'AB3CD7', 'ab3cd1', 'QW2EN4', 'AB3CD'];
const LINES = [
  EXAMPLE.edgework, 'AB3CD7 dvi rj parallel 25-5000 green', '[RJ] [Paralel] // QW2EN4', 'QW2EN4, no ports', 'AB3CD7, 8 rca, lit BOB, frobnicate', '',
];
/** Each typo, and the port that it stands for. */
const TYPOS = { DV: 'dvi_d', Paralel: 'parallel', Seral: 'serial', Parallell: 'parallel' };
const ROUNDS = [...EXAMPLE.rounds, ...deck('blue', 'stereo_rca', 29)];
const WORDS = { lost: 'Struck', break_even: 'Broke even', refused: 'Bet refused', disarmed: 'Solved', deck: 'Deck changed', correction: 'Inputs corrected' };

/** A linear congruential generator, with the constants of Numerical Recipes. */
function seeded(seed) {
  let word = Math.imul(seed, 0x9e3779b9);
  const below = (limit) => {
    word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
    return Math.floor((word / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** Passes requests on in the order sent. `fate` is what befalls the next one, and `late` has those held over a move. */
async function poorConnection(page) {
  const line = { fate: 'fine', held: [], late: [], queue: Promise.resolve() };
  await page.route('**/v1/**', async (route) => {
    const { fate } = line;
    line.fate = 'fine';
    // The page may have been reloaded by the time that an answer is given.
    const quietly = (promise) => promise.catch(() => {});
    if (fate === 'unsent') return quietly(route.abort());
    line.queue = line.queue.then(() => quietly(route.fetch()));
    const response = await line.queue;
    if (fate === 'late') await new Promise((release) => line.held.push(release));
    await quietly(fate === 'lost' || !response ? route.abort() : route.fulfill({ response }));
  });
  return line;
}

/** All that is on show, read at one moment. */
const look = (page) => page.evaluate(() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent.trim());
  const form = new FormData(document.querySelector('#inputs'));
  return {
    standing: document.querySelector('#answer').dataset.phase,
    form: Object.fromEntries(form),
    counts: [...document.querySelectorAll('.more b')].map((count) => Number(count.textContent) || 0),
    stakes: texts('#headline [data-side]'),
    elsewhere: [...texts('#felt .staked'), ...texts('#bet-bar, #instruction, #twitch').filter((text) => /\d on |chips? on /.test(text) && !/Took|Struck/.test(text))],
    instruction: texts('#instruction')[0],
    history: texts('#history li'),
    refusals: texts('#edgework-doubts .refusal p'),
    id: JSON.parse(sessionStorage['baccarat-solver.1.bomb']).game?.id,
  };
});

const essentials = ({ serial, ports, lit_indicators: lit, limits, color, solved_at_deck_change: solved = 0, rounds_played: rounds = 0 }) => ({
  serial, ports: ports.map((port) => (PORTS.includes(port) ? port : 'usb')).sort(), bob: lit.includes('BOB'), limits, color, solved, rounds,
});

/** Returns whether a bet was on show. */
async function assertHonest({ form, counts, stakes, elsewhere, instruction, history, refusals, id }) {
  if (stakes.length === 0) {
    assert.deepEqual(elsewhere, []);
    return false;
  }
  assert.deepEqual(refusals, []);
  const limits = { min: Number(form.min), max: Number(form.max) };
  const inputs = {
    serial: form.serial.toUpperCase(),
    ports: PORTS.flatMap((port, index) => Array(counts[index]).fill(port)),
    lit_indicators: form.bob === 'lit' ? ['BOB'] : [],
    limits,
    color: form.color,
    solved_at_deck_change: Number(form.solved),
    rounds_played: Number(form.rounds),
  };
  const answer = id ? await site.api('GET', `sessions/${id}`) : await site.api('POST', 'solve', inputs);
  const advice = id ? answer.next : answer;
  assert.deepEqual(essentials(answer.understood), essentials(inputs));
  assert.deepEqual(history.map((line) => Object.values(WORDS).find((word) => line.startsWith(word))),
    (answer.history ?? []).map(({ kind, outcome }) => WORDS[outcome ?? kind]));
  assert.deepEqual(stakes.map((stake) => stake.toLowerCase()), Object.entries(advice.bet).map(([area, amount]) => `$${amount} on ${area}`));
  assert.equal(instruction, advice.instruction);

  // Paste it must say the same as Tap it in, whichever is open.
  const pasted = await site.api('POST', 'solve', { text: form.edgework, limits, color: form.color });
  assert.deepEqual(essentials(pasted.understood), { ...essentials(inputs), solved: 0, rounds: 0 });
  return true;
}

/** Each is a weight, what must be on show for it, and the move. */
function movesFor(page, random, connection) {
  const press = async (control) => {
    // The control comes to some height on the screen, so that a second tap lands on something else each time.
    await control.evaluate((element, y) => scrollBy(0, element.getBoundingClientRect().top - y), 20 + random.below(600));
    await (random.below(3) ? control.click() : doubleTap(page, control));
  };
  /** Pastes a line with typos and mends them one by one, by a choice or by a counter. No port may be lost or doubled. */
  const mistype = async () => {
    const typos = Object.keys(TYPOS).filter((_, index, all) => index === random.below(all.length) || random.below(2));
    connection.fate = 'fine';
    for (const release of connection.late) release();
    await paste(page, `AB3CD7 [DVI, RJ] [${['RCA', ...typos].join(', ')}] 25-5000 red`);
    for (const [done, typo] of typos.entries()) {
      const doubts = page.locator('#edgework-doubts .refusal');
      await doubts.filter({ hasText: `"${typo}"` }).waitFor();
      assert.equal(await doubts.count(), typos.length - done);
      assert.deepEqual((await look(page)).stakes, []);
      if (random.below(2)) await doubts.first().getByRole('button').first().click();
      else await tapped(() => addPort(page, TYPOS[typo]))();
    }
    await page.locator('#tapping:not([inert])').waitFor({ state: 'attached' });
    const ports = ['dvi_d', 'rj45', 'stereo_rca', ...typos.map((typo) => TYPOS[typo])];
    assert.deepEqual((await look(page)).counts, PORTS.map((port) => ports.filter((each) => each === port).length));
  };
  const pressing = (weight, selector) => [weight, selector, () => press(page.locator(selector).first())];
  const form = '#inputs:not([inert])';
  const counters = `${form}:has(#tapping:not([inert]))`;
  const tapped = (move) => async () => {
    await choose(page, 'mode', 'tap');
    await move();
  };
  const count = (id) => async () => {
    await page.locator('#position').evaluate((details) => { details.open = true; });
    await page.locator(id).fill(random.pick(['', '0', '1', '2']));
  };
  return [
    [2, counters, tapped(() => page.locator('#serial').fill(random.pick(SERIALS)))],
    [2, counters, tapped(() => addPort(page, random.pick(PORTS)))],
    [1, counters, tapped(() => press(page.locator('.fewer').nth(random.below(PORTS.length))))],
    [1, counters, tapped(() => choose(page, 'bob', random.pick(['lit', 'no'])))],
    [2, form, () => choose(page, 'color', random.pick(['red', 'blue', 'green']))],
    [1, form, () => choose(page, 'min', random.pick([10, 25, 100]))],
    [3, form, () => paste(page, random.pick(LINES))],
    [3, form, mistype],
    [2, form, () => choose(page, 'mode', random.pick(['tap', 'paste']))],
    [1, form, count('#rounds_played')],
    [1, form, count('#solved_at_deck_change')],
    // Fills in whatever is missing, so that much of the walk has a bet on show.
    [25, `${form}:is(#module:has(#answer:is([data-phase=incomplete], [data-phase=faulty], [data-phase=doubted])) *)`, async () => {
      await page.locator('#position').evaluate((details) => { details.open = true; });
      for (const id of ['#rounds_played', '#solved_at_deck_change']) if (!await page.locator(id).inputValue()) await page.locator(id).fill('0');
      await paste(page, `AB3CD7 dvi rj parallel ${random.pick(['serial', ''])} 25-5000 red`);
    }],
    [8, '#struck', async () => {
      await press(button(page, 'Struck'));
      const { player, banker } = random.pick(ROUNDS);
      const cards = [...player.slice(0, 2), ...banker.slice(0, 2)].slice(0, random.pick([0, 2, 4, 4]));
      for (const card of cards) await button(page, rankOf(card)).click();
      if (cards.length < 4) await press(page.locator('#send-seen'));
    }],
    [2, '#deck-changed', async () => {
      await press(button(page, 'Deck changed'));
      await page.locator('[name=new-color]:enabled').nth(random.below(3)).check();
      await page.locator('#deck-solved').fill(String(random.below(4)));
      await press(page.locator('#send-deck'));
    }],
    pressing(2, '#refused'),
    pressing(2, '#solved'),
    pressing(3, '#undo:enabled'),
    pressing(4, '.correction'),
    pressing(15, '#same-bomb'),
    pressing(1, '#new-bomb'),
    pressing(2, '#go-back'),
    pressing(3, '#notice button'),
    pressing(8, `${form} .answers button`),
    pressing(8, '#keep-bomb'),
    pressing(20, '#retry'),
    pressing(6, '#withdraw'),
    pressing(5, '#discard'),
    [3, 'body', () => page.reload()],
  ];
}

for (const seed of SEEDS) {
  test(`any bet on show is the bet for the form and the history on show, on walk ${seed}`, async (t) => {
    const random = seeded(seed);
    const page = await site.visit(t, EXAMPLE.link, { refusals: ['ERR_FAILED', '404', '409', '412', '422'] });
    const line = await poorConnection(page);
    const moves = movesFor(page, random, line);
    const trail = [];
    let bets = 0;

    const check = async () => {
      const shown = await look(page);
      return assertHonest(shown).catch((error) => {
        t.diagnostic(`after ${trail.slice(-8).join('; ')}: ${JSON.stringify(shown)}`);
        throw error;
      });
    };
    /** Waits until the page has its answer, or waits for one that is being held. */
    const settle = async () => {
      const deadline = Date.now() + 30_000;
      while (line.held.length === 0 && ['waiting', 'sending'].includes((await look(page)).standing)) {
        assert.ok(Date.now() < deadline, `the page is stuck after ${trail.slice(-8).join('; ')}`);
        await page.evaluate(() => new Promise(requestAnimationFrame));
      }
    };

    await settle();
    for (let count = 0; count < MOVES; count++) {
      const isOnShow = await page.evaluate((selectors) =>
        selectors.map((selector) => document.querySelector(selector)?.checkVisibility()), moves.map(([, selector]) => selector));
      const index = random.pick(moves.flatMap(([weight], each) => Array(isOnShow[each] ? weight : 0).fill(each)));
      line.late = line.held.splice(0);
      line.fate = random.pick(['fine', 'fine', 'fine', 'fine', 'fine', 'unsent', 'lost', 'late']);
      trail.push(`move ${index} (${moves[index][1].slice(0, 16)}), ${line.fate}`);
      await moves[index][2]();
      await check();
      for (const release of line.late) release();
      await settle();
      if (await page.locator('dialog[open]').count()) await page.keyboard.press('Escape');
      if (await check()) bets++;
    }
    for (const release of line.held) release();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    t.diagnostic(`${bets} of ${MOVES} moves ended on a bet`);
    assert.ok(bets >= MOVES / 5);
  });
}
