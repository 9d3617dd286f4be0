// The command and the buttons. A `custom_id` holds all that the bot knows of a game.

import { ActionRowBuilder, ButtonBuilder, ButtonStyle, SlashCommandBuilder } from "discord.js";
import { corrections } from "./corrections.js";
import type { Game, Schemas, Session } from "./service.js";

export const COLORS: Schemas["Color"][] = ["red", "blue", "green", "silver"];

export const command = new SlashCommandBuilder()
  .setName("baccarat")
  .setDescription("What to bet on the Baccarat module")
  .addStringOption((option) =>
    option
      .setName("edgework")
      .setDescription(
        "Serial number, ports, lit indicators, limits and deck color: AB3CD7 dvi rj 25-5000 red",
      )
      .setRequired(true),
  )
  .addStringOption((option) =>
    option.setName("limits").setDescription("The placard, if the line lacks it: 25-5000"),
  )
  .addStringOption((option) =>
    option
      .setName("color")
      .setDescription("The deck on the table now, if the line lacks it")
      .setChoices(COLORS.map((color) => ({ name: color, value: color }))),
  )
  .addIntegerOption((option) =>
    option
      .setName("solved-at-deck-change")
      .setDescription(
        "Modules solved when this deck replaced another. Leave out for the first deck",
      )
      .setMinValue(0),
  );

const BUTTONS = {
  solved: ["Solved", ButtonStyle.Success],
  struck: ["Struck", ButtonStyle.Danger],
  even: ["Broke even", ButtonStyle.Secondary],
  refused: ["Bet refused", ButtonStyle.Danger],
  deck: ["Deck changed", ButtonStyle.Primary],
  correct: ["Correct an input", ButtonStyle.Secondary],
  undo: ["Undo", ButtonStyle.Secondary],
  working: ["Show the working", ButtonStyle.Secondary],
  another: ["Same bomb", ButtonStyle.Secondary],
  more: ["More corrections", ButtonStyle.Secondary],
} as const;

type Control = keyof typeof BUTTONS;

/** `fix` is the button of one correction, which has that correction's label. */
export type Action = Control | "fix";

const ROWS: Record<Session["status"], Control[][]> = {
  ready: [
    ["solved", "struck", "even", "refused", "deck"],
    ["correct", "undo", "working", "another"],
  ],
  needs_new_deck: [["deck", "correct", "undo", "another"]],
  disarmed: [["undo", "another"]],
};

const ROW_LENGTH = 5;
const LABEL_LENGTH = 80;
/** With More corrections, two rows. A session can offer more than a message's 25 buttons. */
const PAGE_LENGTH = 2 * ROW_LENGTH - 1;

/** The controls, and below them one page of corrections. Pages go round. */
export function buttons(session: Session, page: number) {
  const control = (action: Control, argument?: string) => {
    const [label, style] = BUTTONS[action];
    const isIdle = action === "undo" && session.history.length === 0;
    return button(customId(action, session, argument), label, style).setDisabled(isIdle);
  };

  const offered = [...corrections(session)];
  const pages = Math.max(1, Math.ceil(offered.length / PAGE_LENGTH));
  const shown = page % pages;
  const fixes = offered
    .slice(shown * PAGE_LENGTH, (shown + 1) * PAGE_LENGTH)
    .map(([key, { label }]) => button(customId("fix", session, key), label, ButtonStyle.Primary));
  if (pages > 1) fixes.push(control("more", String(shown + 1)));

  const controls = ROWS[session.status].map((row) => row.map((action) => control(action)));
  return [...controls, fixes.slice(0, ROW_LENGTH), fixes.slice(ROW_LENGTH)]
    .filter((row) => row.length > 0)
    .map(row);
}

export function button(id: string, label: string, style: ButtonStyle) {
  return new ButtonBuilder().setCustomId(id).setLabel(label.slice(0, LABEL_LENGTH)).setStyle(style);
}

export function row(buttons: ButtonBuilder[]) {
  return new ActionRowBuilder<ButtonBuilder>().setComponents(buttons);
}

/** An id has at most 32 characters and an argument 12, so this stays within Discord's 100. */
export function customId(action: Action, { id, version }: Game, argument?: string): string {
  return `baccarat:${action}:${id}:${version}${argument ? `:${argument}` : ""}`;
}

/** Nothing, for a component that belongs to some other part of a larger bot. */
export function readCustomId(
  text: string,
): { action: Action; game: Game; argument: string } | undefined {
  const [, action, id, version, argument = ""] =
    /^baccarat:(\w+):([\w-]+):(\d+)(?::(\w+))?$/.exec(text) ?? [];
  if (!action || !id || !(action === "fix" || Object.hasOwn(BUTTONS, action))) return undefined;
  return { action: action as Action, game: { id, version: Number(version) }, argument };
}
