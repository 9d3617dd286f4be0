// Playing by typing in a channel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Service } from "../src/service.js";
import { Chat } from "./discord.js";
import { impostor, RED, solver } from "./game.js";

const ANN = { id: "1" };
const BEN = { id: "2" };

async function begin() {
  const chat = new Chat(new Service(solver));
  await chat.type(ANN, "AB3CD7 dvi rj parallel serial 25-5000 red");
  assert.match(chat.message.content, /Put one \$25 chip on Player/);
  return chat;
}

/** The next hand is the recorded one that follows this many rounds. */
async function assertPlayed(chat: Chat, rounds: number) {
  const { session } = await chat.service.say(chat.channelId, { text: "again" });
  assert.equal(session?.next?.round?.player.cards.join(" "), RED[rounds]?.player);
}

test("chatter, a picture and the bot's own messages get no reply", async () => {
  const chat = await begin();
  const bet = chat.message;
  await chat.type(BEN, "lol");
  await chat.type(BEN, "");
  await chat.type({ id: "3", bot: true }, "struck, not as advised");
  assert.equal(chat.message, bet);
  await assertPlayed(chat, 0);
});

test("a strike that two people report is asked about, with a button for each choice", async () => {
  for (const [choice, rounds] of [
    [0, 2],
    [1, 1],
  ] as const) {
    const chat = await begin();
    await chat.type(ANN, "struck, not as advised");
    await chat.type(BEN, "struck, not as advised");
    assert.equal(chat.buttons.length, 2);
    await chat.pressId(chat.buttons[choice]?.custom_id ?? "");
    assert.deepEqual(chat.earlier.at(-1)?.components, []);
    assert.match(chat.message.content, /Put one/);
    await assertPlayed(chat, rounds);
  }
});

test("a choice pressed twice at once counts once", async () => {
  const chat = await begin();
  await chat.type(ANN, "struck, not as advised");
  await chat.type(BEN, "struck, not as advised");
  const yes = chat.buttons[0]?.custom_id ?? "";
  await Promise.all([chat.pressId(yes), chat.pressId(yes)]);
  await assertPlayed(chat, 2);
});

test("a message whose answer is lost is sent again, and counts once", async (t) => {
  const chat = await begin();
  t.mock.method(console, "error", () => undefined);
  const realFetch = fetch;
  t.mock.method(globalThis, "fetch").mock.mockImplementationOnce(async (...call) => {
    await realFetch(...call);
    throw new TypeError("fetch failed");
  });
  await chat.type(ANN, "struck, not as advised");
  assert.match(chat.message.content, /Put one/);
  await assertPlayed(chat, 1);
});

test("a message that gets no answer is not called safe to repeat", async (t) => {
  const url = await impostor(t, (_, response) => response.writeHead(502).end());
  const chat = new Chat(new Service({ url }));
  await chat.type(ANN, "struck");
  assert.match(chat.message.content, /^The solver did not answer.*whether that counted/);
});
