// What the bot says. The service's sentences can quote a player, so they all pass through `plain`.

import { buttons } from "./controls.js";
import { Refusal, type Schemas, type Session } from "./service.js";

const MAX_LENGTH = 2000;

/** With nothing seen, nearly every input is a suspect. The buttons cover them all. */
const SUSPECTS_NAMED = 3;

const PORTS: Record<Schemas["Port"], string> = {
  dvi_d: "DVI-D",
  parallel: "Parallel",
  ps2: "PS/2",
  rj45: "RJ-45",
  serial: "Serial",
  stereo_rca: "Stereo RCA",
  component_video: "Component Video",
  composite_video: "Composite Video",
  usb: "USB",
  hdmi: "HDMI",
  vga: "VGA",
  ac: "AC",
  pcmcia: "PCMCIA",
};

const NO_BET = {
  disarmed: "The module is disarmed.",
  needs_new_deck:
    "This deck is spent. Note how many modules were solved as its color changed, then press Deck changed.",
};

/** The one message that shows a game, edited at every step. `page` is that of its corrections. */
export function gameMessage(session: Session, page = 0) {
  const { next, status, suspects, understood, warnings } = session;
  const action = next?.instruction ?? NO_BET[status === "disarmed" ? status : "needs_new_deck"];
  const advice = [`**${plain(action)}**`];
  if (next && next.chance < 1) advice.push(`Chance to disarm: ${percent(next.chance)}%.`);
  if (next?.round) advice.push(hands(next.round));
  if (next) advice.push(`Twitch: \`${next.twitch}\``);
  if (next) advice.push("Watch the two upright cards of each hand, in case of a strike.");
  advice.push(inputs(understood));

  // Warnings and suspects get only the room that the advice leaves, so the bet always shows.
  const room = MAX_LENGTH - advice.join("\n").length - 1;
  const notes = fit(
    [
      ...warnings.map(({ detail }) => `Warning: ${plain(detail)}`),
      ...suspects.slice(0, SUSPECTS_NAMED).map(({ detail }) => `Suspect: ${plain(detail)}`),
    ],
    room,
  );
  const lines = [...notes.slice(0, warnings.length), ...advice, ...notes.slice(warnings.length)];
  return { ...message(lines), components: buttons(session, page) };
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

export function explain(error: unknown) {
  if (error instanceof Refusal) return refusalMessage(error.reasons);
  // Not the whole error: discord.js's carry the request, with its token and the session's id.
  console.error(error instanceof Error ? error.stack : error);
  return refusalMessage(["Something went wrong in the bot. Try again."]);
}

export function message(lines: string[]) {
  return { content: lines.join("\n"), allowedMentions: { parse: [] } };
}

/** Rounded down, so that a doubtful bet never reads 100%. `chance` is in whole thousandths. */
function percent(chance: number): number {
  return Math.floor(Math.round(chance * 1000) / 10);
}

function hands({ player, banker }: Schemas["Round"]): string {
  const hand = ({ cards, total }: typeof player) => `${cards.join(" ")} (${total})`;
  return `Player ${hand(player)}, Banker ${hand(banker)}.`;
}

function inputs(read: Session["understood"]): string {
  const ports = [...new Set(read.ports)].map((port) => {
    const count = read.ports.filter((other) => other === port).length;
    return count > 1 ? `${count} ${PORTS[port]}` : PORTS[port];
  });
  const dollars = (amount: number) => `$${amount.toLocaleString("en-US")}`;
  const parts = [
    read.serial,
    ports.join(", ") || "no ports",
    read.lit_indicators.includes("BOB") && "lit BOB",
    `${dollars(read.limits.min)} - ${dollars(read.limits.max)}`,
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
