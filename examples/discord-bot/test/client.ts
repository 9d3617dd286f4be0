// A generated client as its manual shows it, with no casts or narrowing. `.ci/client` runs this.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import createClient from "openapi-fetch";
import type { paths } from "../generated/api.js";
import { startSolver } from "./solver.js";

const solver = await startSolver();
after(solver.stop);
const api = createClient<paths>({ baseUrl: solver.url });

const text = "AB3CD7 dvi rj parallel serial 25-5000 red";
const BET = "Put one $25 chip on Player, then press the deck.";

test("an answer and an error have their own types", async () => {
  const { data } = await api.POST("/v1/solve", { body: { text } });
  assert.equal(data?.instruction, BET);
  const { error } = await api.GET("/v1/solve", { params: { query: { text: "AB3CD7" } } });
  assert.equal(error?.code, "invalid_input");
});

test("a session", async () => {
  const { data: made } = await api.POST("/v1/sessions", { body: { text } });
  assert.ok(made);
  const params = { path: { id: made.id }, header: { "If-Match": String(made.version) } };
  const solve = () =>
    api.POST("/v1/sessions/{id}/rounds", { params, body: { outcome: "disarmed" } });
  assert.equal((await solve()).data?.status, "disarmed");
  assert.equal((await solve()).error?.session?.status, "disarmed");
});

test("a chat, in JSON and in text", async () => {
  const params = { path: { key: "channel-1" } };
  const { data } = await api.POST("/v1/chats/{key}", { params, body: { text } });
  assert.equal(data?.session?.next?.instruction, BET);
  const headers = { Accept: "text/plain" };
  const again = await api.GET("/v1/chats/{key}", { params, headers, parseAs: "text" });
  assert.ok(again.data?.split("\n").includes(BET));
});

test("a shoe", async () => {
  const { data: shoe } = await api.POST("/v1/casino/shoes", { body: { seed: 1 } });
  assert.ok(shoe);
  const params = { path: { id: shoe.id } };
  const body = { bets: { banker: 100 } };
  const { data } = await api.POST("/v1/casino/shoes/{id}/rounds", { params, body });
  assert.equal(data?.rounds_played, 1);
  const { response } = await api.DELETE("/v1/casino/shoes/{id}", { params });
  assert.equal(response.status, 204);
});
