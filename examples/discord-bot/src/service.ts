// The calls to baccarat-solver, typed by its OpenAPI document.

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

// A change may have been taken though its answer was lost. Its version makes the retry harmless.
const NO_ANSWER = "The solver did not answer. It is safe to try again: no step counts twice.";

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

  start(body: Inputs) {
    return answer(this.api.POST("/v1/sessions", { body }));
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

  correct(game: Game, body: Inputs) {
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

function at({ id, version }: Game) {
  return { path: { id }, header: { "If-Match": `"${version}"` } };
}

/** The document also lists `text/plain` answers, which the bot never asks for. */
async function answer<T extends object>(
  call: Promise<{ data?: T | string; error?: Problem | string; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch((failure: unknown) => {
    const cause = failure instanceof Error ? (failure.cause ?? failure) : failure;
    console.error(`The solver did not answer: ${String(cause)}`);
    throw new Refusal([NO_ANSWER]);
  });
  if (typeof data === "object") return data;
  if (typeof error === "object" && "code" in error) throw refusal(error, response);
  console.error(`Something other than the solver answered, with status ${response.status}.`);
  throw new Refusal([NO_ANSWER]);
}

function refusal({ code, detail, errors, session }: Problem, response: Response): Refusal {
  if (code === "stale_version") {
    return new Refusal(["The game had already moved on, so that changed nothing."], session);
  }
  if (code === "unauthorized") {
    return new Refusal(["The solver refused this bot's API token. Tell whoever runs the bot."]);
  }
  if (code === "not_found" && response.url.includes("/v1/sessions/")) {
    return new Refusal(["This game has expired. Start another with /baccarat."]);
  }
  const faults = errors?.map(
    (fault) => `Check ${fault.field.replaceAll("_", " ")}: ${fault.detail}`,
  );
  return new Refusal(faults ?? [detail], session);
}
