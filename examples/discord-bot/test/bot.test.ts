import assert from "node:assert/strict";
import { test } from "node:test";
import { InteractionResponseType as ResponseType } from "discord.js";
import { gameMessage, refusalMessage } from "../src/messages.js";
import { Service } from "../src/service.js";
import { Chat } from "./discord.js";
import {
  assertAdvises,
  BLUE_AFTER_3_SOLVED,
  BOMB,
  gameOf,
  impostor,
  MISREAD,
  play,
  RED,
  solver,
} from "./game.js";
import { recordedDeck, startSolver } from "./solver.js";

test("a first-try solve", async () => {
  const chat = await play();
  assert.deepEqual(chat.message.content.split("\n"), [
    "**Put one $25 chip on Player, then press the deck.**",
    "Player JD 9S (9), Banker 2S AD (3).",
    "Twitch: `bet 25 on player`",
    "Watch the two upright cards of each hand, in case of a strike.",
    "Read as AB3CD7; DVI-D, Parallel, RJ-45, Serial; $25 - $5,000; red deck.",
  ]);
  assert.deepEqual(chat.enabled, [
    ...["Solved", "Struck", "Broke even", "Bet refused", "Deck changed"],
    ...["Correct an input", "Show the working", "Same bomb"],
  ]);
  await chat.press("Solved");
  assert.match(chat.message.content, /^\*\*The module is disarmed/);
  assert.deepEqual(chat.enabled, ["Undo", "Same bomb"]);
  await chat.press("Undo");
  assertAdvises(chat, RED[0]);
});

test("the command takes a deck that replaced another, and warns above the bet", async () => {
  const chat = await play({ color: "blue", "solved-at-deck-change": 3 });
  assertAdvises(chat, BLUE_AFTER_3_SOLVED[0]);
  assert.match(chat.message.content, /^Warning: .*\n\*\*Put/);
});

test("a tie is bet on Player and Tie", async () => {
  const chat = await play({ edgework: "[Serial] [Serial] // *BOB // AB3CD7" });
  assertAdvises(chat, recordedDeck("red", "serial", 29)[0]);
  assert.match(chat.message.content, /on Tie.*2 Serial; lit BOB/s);
});

test("a misread port, a strike, the cards seen, the right bet, and the correction", async () => {
  const chat = await play(MISREAD);
  assertAdvises(chat, recordedDeck("red", "rj45", 29)[0]);
  await chat.fill("Struck", "", "J 9", "2, a");
  assert.match(chat.message.content, /Player 10 4 K \(4\), Banker 8 3 8 \(9\).*bet 25 on banker/s);
  assert.match(chat.message.content, /^Suspect: .*ports.*column 6/m);
  await chat.fill("Correct an input", "Ports", "dvi, rj45, parallel, serial");
  assertAdvises(chat, RED[1]);
  assert.doesNotMatch(chat.message.content, /Warning|Suspect/);
});

test("strikes on other bets run through the deck, and on into the next", async () => {
  const chat = await play();
  for (const round of RED) {
    assertAdvises(chat, round);
    await chat.fill("Struck", "Another bet");
  }
  assert.match(chat.message.content, /This deck is spent/);
  assert.deepEqual(chat.enabled, ["Deck changed", "Correct an input", "Undo", "Same bomb"]);
  await chat.fill("Deck changed", "blue", " 3 ");
  assertAdvises(chat, BLUE_AFTER_3_SOLVED[0]);
});

test("a refused bet deals no cards", async () => {
  const chat = await play();
  await chat.fill("Bet refused", "Another bet");
  assertAdvises(chat, RED[0]);
  assert.match(chat.message.content, /Clear the felt/);
});

for (const [input, value, round] of [
  ["Deck color", "green", recordedDeck("green", "stereo_rca", 29)[0]],
  ["Serial number", "AB3FD7", recordedDeck("red", "stereo_rca", 32)[0]],
  // A $10 minimum takes the second letter, B, and a ratio of 500 the last digit, 7: 2 + 26.
  ["Limits", "10-5000", recordedDeck("red", "stereo_rca", 28)[0]],
  ["Ports", "none", recordedDeck("red", "ps2", 29)[0]],
  ["The whole edgework", "AB3CD7, 2 serial", recordedDeck("red", "serial", 29)[0]],
  ["Modules solved", "3", recordedDeck("red", "stereo_rca", 32)[0]],
  ["Rounds played", "2", RED[2]],
] as const) {
  test(`correcting "${input}", and undoing it`, async () => {
    const chat = await play();
    await chat.fill("Correct an input", input, value);
    assertAdvises(chat, round);
    await chat.press("Undo");
    assertAdvises(chat, RED[0]);
  });
}

test("correcting a lit BOB beside eight ports unshuffles the deck", async () => {
  const chat = await play({ edgework: "AB3CD7, 8 rca, unlit BOB" });
  assertAdvises(chat, RED[0]);
  await chat.fill("Correct an input", "Lit indicators", "BOB");
  assert.match(chat.message.content, /Player AH 3H 5H \(9\), Banker 2H 4H \(6\)/);
});

test("the working goes to the player alone", async () => {
  const chat = await play();
  await chat.press("Show the working");
  assert.match(
    chat.whispers.join(),
    /first index is 29.*gives 31.*29, 51, 44, 39.*chip on Player/s,
  );
  assertAdvises(chat, RED[0]);
});

test("the working offers no bet while the inputs are in doubt", async () => {
  const chat = await play(MISREAD);
  await chat.fill("Struck", "", "J 9", "2 A");
  await chat.press("Show the working");
  assert.match(chat.whispers.join(), /^Warning: .*in doubt.*column 4/s);
  assert.doesNotMatch(chat.whispers.join(), /chip/);
});

test("a form sent twice at once moves one round", async () => {
  const chat = await play();
  await chat.press("Struck");
  await Promise.all([chat.submit("Another bet"), chat.submit("Another bet")]);
  assertAdvises(chat, RED[1]);
  assert.deepEqual(chat.whispers, ["The game had already moved on, so that changed nothing."]);
});

test("a double click on Undo takes back one step", async () => {
  const chat = await play();
  await chat.fill("Struck", "Another bet");
  await chat.fill("Struck", "Another bet");
  await Promise.all([chat.press("Undo"), chat.press("Undo")]);
  assertAdvises(chat, RED[1]);
});

test("a message that fell behind catches up at the next press", async () => {
  const chat = await play();
  const behind = chat.message;
  await chat.fill("Struck", "Another bet");
  chat.message = behind;
  await chat.press("Solved");
  assertAdvises(chat, RED[1]);
});

test("a game begun outside this bot goes on from a custom_id alone", async () => {
  const created = await fetch(`${solver.url}/v1/sessions`, {
    method: "POST",
    body: JSON.stringify(BOMB),
  });
  const { id } = (await created.json()) as { id: string };
  const chat = new Chat(new Service(solver));
  await chat.pressId(`baccarat:struck:${id}:1`);
  await chat.submit("Another bet");
  assertAdvises(chat, RED[1]);
});

test("other components are left alone", async () => {
  const chat = new Chat(new Service(solver));
  for (const id of ["poll:yes", "baccarat:constructor:abc:1", "baccarat:undo:../x:1"]) {
    await chat.pressId(id);
  }
  assert.deepEqual(chat.responses, []);
});

test("Discord has its first response before the service is called", async (t) => {
  const chat = new Chat(new Service(solver));
  const realFetch = fetch;
  const answeredAtCall: number[] = [];
  t.mock.method(globalThis, "fetch", (...call: Parameters<typeof fetch>) => {
    answeredAtCall.push(chat.responses.length);
    return realFetch(...call);
  });
  await chat.command({ edgework: "AB3CD7 dvi rj parallel 25-5000 red" });
  await chat.press("Show the working");
  await chat.fill("Struck", "", "J 9", "2 A");
  await chat.press("A Serial port was missed");
  await chat.fill("Same bomb", "25-5000", "blue");
  assert.deepEqual(chat.responses, [
    ResponseType.DeferredChannelMessageWithSource,
    ResponseType.DeferredChannelMessageWithSource,
    ResponseType.Modal,
    ResponseType.DeferredMessageUpdate,
    ResponseType.DeferredMessageUpdate,
    ResponseType.Modal,
    ResponseType.DeferredMessageUpdate,
  ]);
  // The working and a correction take two calls each, and opening a form none.
  assert.deepEqual(answeredAtCall, [1, 2, 2, 4, 5, 5, 7]);
});

test("every bad option of the command is named", async () => {
  const chat = await play({ edgework: "AB3CD7 [Paralel]", limits: "7-9" });
  assert.match(chat.message.content, /^Check edgework: .*Parallel/im);
  assert.match(chat.message.content, /^Check limits: /m);
  assert.deepEqual(chat.buttons, []);
});

for (const [button, answers, reason] of [
  ["Struck", ["", "J X", "2 A"], /^Check seen/],
  ["Struck", ["", "J 9", "2 A", "", "Banker"], /^Check seen/],
  ["Struck", ["", "", "", "9"], /totals with Player's first/],
  ["Struck", ["", "", "", "19 vs 3"], /totals with Player's first/],
  ["Same bomb", ["7-9", "blue"], /^Check limits/],
  ["Same bomb", ["25-5000", "blue", "three"], /in digits/],
  ["Deck changed", ["red", "3"], /^Check color/],
  ["Deck changed", ["blue", "three"], /in digits/],
  ["Correct an input", ["Rounds played", "1e1"], /in digits/],
  ["Correct an input", ["Ports", " "], /right value/],
] as const) {
  test(`${button} with ${JSON.stringify(answers)} is refused, and the bet stays up`, async () => {
    const chat = await play();
    const before = chat.message;
    await chat.fill(button, ...answers);
    assert.match(chat.whispers.join(), reason);
    assert.equal(chat.message, before);
  });
}

test("markup that the service quotes back stays text", async () => {
  const chat = await play();
  await chat.fill("Correct an input", "Deck color", "[a](http://b.test)");
  assert.ok(chat.whispers.join().includes("\\[a\\](http\\://b\\.test)"), chat.whispers.join());
  for (const [quoted, shown] of [
    ["**b** ||s|| `c`", "\\*\\*b\\*\\* \\|\\|s\\|\\| \\`c\\`"],
    ["<@1> @everyone", "\\<\\@1\\> \\@everyone"],
    ["a\n# b \\*c", "a \\# b \\\\\\*c"],
  ] as const) {
    assert.equal(refusalMessage([quoted]).content, shown);
  }
});

test("long notes are shortened, and the bet is not", async () => {
  const chat = await play();
  const session = await chat.service.read(gameOf(chat));
  const long = { code: "ignored_text", detail: "*😀".repeat(900) } as const;
  const suspects = [{ field: "color" as const, detail: "It is blue.", chance: 1, corrections: [] }];
  const { content } = gameMessage({ ...session, warnings: [long, long, long], suspects });
  assert.ok(content.length <= 2000);
  assert.ok(content.endsWith(`…\n${chat.message.content}\nSuspect: It is blue.`));
  for (const start of ["", "a", "ab", "abc"]) {
    const { content } = refusalMessage([start + long.detail]);
    assert.ok(content.length <= 2000);
    assert.match(content, /(\\\*|😀)…$/u);
  }
});

test("a game that the service no longer holds has expired", async () => {
  const chat = await play();
  await fetch(`${solver.url}/v1/sessions/${gameOf(chat).id}`, { method: "DELETE" });
  await chat.press("Solved");
  await chat.press("Show the working");
  await chat.fill("Same bomb", "25-5000", "blue");
  assert.deepEqual(
    chat.whispers,
    Array(3).fill("This game has expired. Start another with /baccarat."),
  );
});

test("a service that wants a token", async (t) => {
  const { url, stop } = await startSolver("--api-tokens", "a-token-for-these-tests");
  t.after(stop);
  assertAdvises(await play({}, new Service({ url, token: "a-token-for-these-tests" })), RED[0]);
  assert.match((await play({}, new Service({ url }))).message.content, /API token/);
});

test("a service that is down", async (t) => {
  const { url, stop } = await startSolver();
  t.after(stop);
  const log = t.mock.method(console, "error", () => undefined);
  const chat = await play({}, new Service({ url }));
  await stop();
  await chat.press("Solved");
  assert.match(chat.whispers.join(), /did not answer/);
  assertAdvises(chat, RED[0]);
  assert.equal(log.mock.callCount(), 1);
});

test("a service that never answers, or never finishes", async (t) => {
  const silent = await impostor(t, () => undefined);
  const stalled = await impostor(t, (_, response) => response.write("{"));
  for (const url of [silent, stalled]) {
    const chat = await play({}, new Service({ url, timeoutMs: 100 }));
    assert.match(chat.message.content, /did not answer/);
  }
});

test("a proxy's error page is not shown", async (t) => {
  const url = await impostor(t, (_, response) =>
    response.writeHead(502).end("<h1>Bad Gateway</h1>"),
  );
  assert.match(
    (await play({}, new Service({ url }))).message.content,
    /^The solver did not answer/,
  );
});
