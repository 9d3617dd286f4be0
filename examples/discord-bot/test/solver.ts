// The real service, and the recordings of the real module that its answers are held to.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../../..");
const BINARY = process.env.BACCARAT_BIN || join(ROOT, "target/debug/baccarat-solver");

export async function startSolver(...flags: string[]) {
  const directory = mkdtempSync(join(tmpdir(), "baccarat-bot-"));
  const store = `sqlite:${join(directory, "sessions.db")}`;
  // An empty environment keeps the caller's BACCARAT_* settings out of the tests.
  const child = spawn(BINARY, ["--listen", "127.0.0.1:0", "--store", store, ...flags], {
    env: {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += String(chunk);
      const address = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (address) resolve(address);
    });
    exited.then(() => {
      reject(new Error(`the service exited: ${log}`));
    }, reject);
  });
  const stop = async () => {
    child.kill("SIGKILL");
    await exited;
    rmSync(directory, { recursive: true, force: true });
  };
  return { url, stop };
}

function lines(file: string) {
  return readFileSync(join(ROOT, "tests/data", file), "utf8")
    .trim()
    .split("\n");
}

const DECKS = lines("decks.tsv").map((line) => line.split("\t"));

/** The recorded rounds of one deck, in order. */
export function recordedDeck(color: string, column: string, firstIndex: number) {
  const rows = DECKS.filter((row) => row.slice(0, 3).join() === [color, column, firstIndex].join());
  assert.ok(rows.length > 0, "no such deck");
  return rows.map(
    ([, , , , player = "", banker = "", playerTotal = "", bankerTotal = "", winner = ""]) => ({
      player,
      banker,
      winner,
      hands: `Player ${player} (${playerTotal}), Banker ${banker} (${bankerTotal}).`,
    }),
  );
}
