// Starting a game: the command's line, another module on the bomb, and a create that is retried.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SnowflakeUtil } from "discord.js";
import { Service } from "../src/service.js";
import { Chat } from "./discord.js";
import {
  assertAdvises,
  BLUE_AFTER_3_SOLVED,
  gameOf,
  OVERLOOKED,
  play,
  RED,
  solver,
} from "./game.js";
import { recordedDeck } from "./solver.js";

async function type(options: Record<string, string | number>) {
  const chat = new Chat(new Service(solver));
  await chat.command(options);
  return chat;
}

for (const options of [
  { edgework: "AB3CD7 dvi rj parallel serial 25-5000 red" },
  { edgework: "Red, $25 – $5,000, 2B 1H // [DVI, RJ] [Parallel, Serial] // ab3cd7" },
  { edgework: "AB3CD7 dvi rj parallel serial 25-5000", color: "red" },
  { edgework: "AB3CD7 dvi rj parallel serial red", limits: "25-5000" },
  { edgework: "AB3CD7 dvi rj parallel serial, blue wire", limits: "25-5000", color: "red" },
] as Record<string, string>[]) {
  test(`the command takes ${JSON.stringify(options)}`, async () => {
    assertAdvises(await type(options), RED[0]);
  });
}

test("the command asks for what its line lacks, and names a fault in it", async () => {
  const short = await type({ edgework: "AB3CD7 dvi" });
  assert.match(short.message.content, /^Check limits: .*\nCheck color: /);
  const misspelled = await type({ edgework: "AB3CD7 [Paralel] 25-5000 red" });
  assert.match(misspelled.message.content, /^Check edgework: .*Parallel/);
});

test("ports have the names that players use", async () => {
  const chat = await play({ edgework: "AB3CD7, ps2, 2 rca, hdmi, component" });
  assert.match(chat.message.content, /; PS\/2, 2 Stereo RCA, Component Video, HDMI; /);
});

test("Same bomb posts a second game, and leaves the first as it is", async () => {
  const chat = await play();
  const [first, game] = [chat.message, gameOf(chat)];
  await chat.fill("Same bomb", "25-5000", "blue", "3");
  assertAdvises(chat, BLUE_AFTER_3_SOLVED[0]);
  assert.deepEqual(chat.earlier, [first]);
  await chat.press("Solved");
  assert.equal((await chat.service.read(game)).version, game.version);
});

test("a Same bomb form sent twice makes one game, and a new form makes another", async () => {
  const chat = await play();
  const first = chat.message;
  await chat.press("Same bomb");
  await Promise.all([chat.submit("25-5000", "blue"), chat.submit("25-5000", "blue")]);
  assert.deepEqual(chat.earlier.slice(1), [chat.message]);
  const second = gameOf(chat);
  chat.message = first;
  await chat.fill("Same bomb", "25-5000", "blue");
  assert.notEqual(gameOf(chat).id, second.id);
});

test("Same bomb brings along what the cards showed", async () => {
  const chat = await play(OVERLOOKED);
  await chat.fill("Struck", "", "J 9", "2 A");
  await chat.press("Solved");
  await chat.fill("Same bomb", "25-5000", "green");
  const [truth] = recordedDeck("green", "stereo_rca", 29);
  assert.ok(truth);
  const withoutSuits = truth.hands.replace(/[CDHS]\b/g, "");
  assert.ok(chat.message.content.includes(withoutSuits), chat.message.content);
  assert.match(chat.message.content, /^Warning: /);
});

test("a create whose answer is lost is sent again, and makes one session", async (t) => {
  t.mock.method(console, "error", () => undefined);
  const realFetch = fetch;
  const made: (string | null)[] = [];
  t.mock.method(globalThis, "fetch", async (...call: Parameters<typeof fetch>) => {
    const response = await realFetch(...call);
    made.push(response.headers.get("location"));
    if (made.length === 1) throw new TypeError("fetch failed");
    return response;
  });
  const chat = await play();
  assertAdvises(chat, RED[0]);
  assert.deepEqual(made, Array(2).fill(`/v1/sessions/${gameOf(chat).id}`));
});

test("Discord's ids do not give a create's key", async (t) => {
  t.mock.method(SnowflakeUtil, "generate", () => 100000000000000000n);
  assert.notEqual(gameOf(await play()).id, gameOf(await play()).id);
});
