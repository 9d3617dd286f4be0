// What the bot says. The service's sentences can quote a player, so they all pass through `plain`.

import { buttons } from "./controls.js";
import type { Schemas, Session } from "./service.js";

const MAX_LENGTH = 2000;

const NO_BET = {
  disarmed: "The module is disarmed.",
  needs_new_deck:
    "This deck is spent. Note how many modules were solved as its color changed, then press Deck changed.",
};

/** The one message that shows a game, edited at every step. */
export function gameMessage(session: Session) {
  const { next, status, suspects, understood, warnings } = session;
  const action = next?.instruction ?? NO_BET[status === "disarmed" ? status : "needs_new_deck"];
  const advice = [`**${plain(action)}**`];
  if (next?.round) advice.push(hands(next.round));
  if (next) advice.push(`Twitch: \`${next.twitch}\``);
  advice.push(inputs(understood));

  // Warnings and suspects get only the room that the advice leaves, so the bet always shows.
  const room = MAX_LENGTH - advice.join("\n").length - 1;
  const notes = fit(
    [
      ...warnings.map(({ detail }) => `Warning: ${plain(detail)}`),
      ...suspects.map(({ detail }) => `Suspect: ${plain(detail)}`),
    ],
    room,
  );
  const lines = [...notes.slice(0, warnings.length), ...advice, ...notes.slice(warnings.length)];
  return { ...message(lines), components: buttons(session) };
}

export function workingMessage(session: Session, steps: Schemas["Step"][]) {
  const inDoubt = session.warnings.some(({ code }) => code === "edgework_in_doubt");
  // The working follows the inputs, so its bet could contradict the one that follows the cards.
  const shown = steps.filter(({ step }) => !inDoubt || !["winner", "bet"].includes(step));
  const lines = shown.map(({ detail }, index) => `${index + 1}. ${plain(detail)}`);
  if (inDoubt) lines.unshift("Warning: This is worked from inputs in doubt. Do not bet from it.");
  return message(fit(lines, MAX_LENGTH));
}

export function refusalMessage(reasons: string[]) {
  return message(fit(reasons.map(plain), MAX_LENGTH));
}

function message(lines: string[]) {
  return { content: lines.join("\n"), allowedMentions: { parse: [] } };
}

function hands({ player, banker }: Schemas["Round"]): string {
  const hand = ({ cards, total }: typeof player) => `${cards.join(" ")} (${total})`;
  return `Player ${hand(player)}, Banker ${hand(banker)}.`;
}

function inputs(read: Session["understood"]): string {
  const ports = [...new Set(read.ports)].map((port) => {
    const count = read.ports.filter((other) => other === port).length;
    return port.replace("_", " ") + (count > 1 ? ` x${count}` : "");
  });
  const parts = [
    read.serial,
    ports.join(", ") || "no ports",
    read.lit_indicators.includes("BOB") && "lit BOB",
    `$${read.limits.min} - $${read.limits.max}`,
    `${read.color} deck`,
    read.solved_at_deck_change !== undefined &&
      `${read.solved_at_deck_change} solved at the change`,
    read.rounds_played && `${read.rounds_played} played`,
  ];
  return plain(`Read as ${parts.filter(Boolean).join("; ")}.`);
}

/** Unlike discord.js's `escapeMarkdown`, this also stops mentions, emoji, time stamps and links. */
function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\*_~`|<>[\]#@]|:(?! )|\.(?=\p{L})/gu, "\\$&");
}

/** Shortens the longest lines until all of them, joined, fit in `room`. */
function fit(lines: string[], room: number): string[] {
  const used = (width: number) =>
    lines.reduce((sum, line) => sum + Math.min(line.length, width) + 1, -1);
  let width = room;
  while (width > 1 && used(width) > room) width -= 1;
  // A cut must leave neither half an escape nor half a surrogate pair.
  const cut = (line: string) => `${line.slice(0, width - 1).replace(/[\\\uD800-\uDBFF]+$/, "")}…`;
  return lines.map((line) => (line.length > width ? cut(line) : line));
}
