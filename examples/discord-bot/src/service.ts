// The calls to baccarat-solver, typed by its OpenAPI document.

import { randomUUID } from "node:crypto";
import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "../generated/api.js";

export type Schemas = components["schemas"];
export type Session = Schemas["Session"];
export type Inputs = Schemas["Inputs"];
type Problem = Schemas["Problem"];

/** A session at the version that the player was looking at. */
export interface Game {
  id: string;
  version: number;
}

/** A step that was not taken, with the reasons to tell the player. */
export class Refusal extends Error {
  constructor(
    readonly reasons: string[],
    /** The session as it is now, when the player's view of it was out of date. */
    readonly session?: Session,
  ) {
    super(reasons.join(" "));
  }
}

/** The step may or may not have been taken. */
class NoAnswer extends Refusal {
  constructor() {
    // A change carries its version, which makes the retry harmless.
    super(["The solver did not answer. It is safe to try again: no step counts twice."]);
  }
}

export function stale(session: Session | undefined): Refusal {
  return new Refusal(["The game had already moved on, so that changed nothing."], session);
}

export class Service {
  private readonly api: Client<paths>;

  constructor(options: { url: string; token?: string; timeoutMs?: number }) {
    const { url, token, timeoutMs = 10_000 } = options;
    this.api = createClient<paths>({
      baseUrl: url,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      fetch: (request) => fetch(request, { signal: AbortSignal.timeout(timeoutMs) }),
    });
  }

  /** Without API tokens the key is enough to get the session, so no public id will do for it. */
  start(body: Schemas["SessionRequest"], key: string = randomUUID()) {
    const params = { header: { "Idempotency-Key": key } };
    return withRetry(() => answer(this.api.POST("/v1/sessions", { params, body })));
  }

  async say(key: string, body: Schemas["ChatMessage"]) {
    const params = { path: { key } };
    try {
      return await withRetry(() => answer(this.api.POST("/v1/chats/{key}", { params, body })));
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      // Typed a second time, the message would have another id and could count twice.
      throw new Refusal(['The solver did not answer. Say "again" to see whether that counted.']);
    }
  }

  read({ id }: Game) {
    return answer(this.api.GET("/v1/sessions/{id}", { params: { path: { id } } }));
  }

  round(game: Game, body: Schemas["RoundReport"]) {
    return answer(this.api.POST("/v1/sessions/{id}/rounds", { params: at(game), body }));
  }

  deck(game: Game, body: Schemas["DeckReport"]) {
    return answer(this.api.POST("/v1/sessions/{id}/decks", { params: at(game), body }));
  }

  correct(game: Game, body: Schemas["CorrectionRequest"]) {
    return answer(this.api.PATCH("/v1/sessions/{id}", { params: at(game), body }));
  }

  undo(game: Game) {
    return answer(this.api.POST("/v1/sessions/{id}/undo", { params: at(game) }));
  }

  async working({ understood }: Session) {
    const body = { ...understood, explain: true };
    return (await answer(this.api.POST("/v1/solve", { body }))).steps ?? [];
  }
}

/** Asks once more if the answer is lost. The call's key or message id makes it count once. */
function withRetry<T>(call: () => Promise<T>): Promise<T> {
  return call().catch((error: unknown) => {
    if (error instanceof NoAnswer) return call();
    throw error;
  });
}

function at({ id, version }: Game) {
  return { path: { id }, header: { "If-Match": `"${version}"` } };
}

/** A proxy's error page comes as a string, whatever the document says. */
async function answer<T>(
  call: Promise<{ data?: T; error?: Problem | string; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch((failure: unknown) => {
    const cause = failure instanceof Error ? (failure.cause ?? failure) : failure;
    console.error(`The solver did not answer: ${String(cause)}`);
    throw new NoAnswer();
  });
  if (data) return data;
  if (typeof error === "object" && "code" in error) throw refusal(error, response);
  console.error(`Something other than the solver answered, with status ${response.status}.`);
  throw new NoAnswer();
}

function refusal({ code, detail, errors, session }: Problem, response: Response): Refusal {
  if (code === "stale_version") return stale(session);
  if (code === "outcome_unknown") return new NoAnswer();
  if (code === "unauthorized") {
    return new Refusal(["The solver refused this bot's API token. Tell whoever runs the bot."]);
  }
  if (
    (code === "not_found" && response.url.includes("/v1/sessions/")) ||
    errors?.some(({ field }) => field === "same_bomb_as")
  ) {
    return new Refusal(["This game has expired. Start another with /baccarat."]);
  }
  // The command's line goes out as `text`, a name that the player never sees.
  const name = (field: string) => (field === "text" ? "edgework" : field.replaceAll("_", " "));
  const faults = errors?.map((fault) => `Check ${name(fault.field)}: ${fault.detail}`);
  return new Refusal(faults ?? [detail], session);
}
