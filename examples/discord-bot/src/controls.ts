// The command and the buttons. A `custom_id` holds all that the bot knows of a game.

import { ActionRowBuilder, ButtonBuilder, ButtonStyle, SlashCommandBuilder } from "discord.js";
import type { Game, Schemas, Session } from "./service.js";

export const COLORS: Schemas["Color"][] = ["red", "blue", "green", "silver"];

export const command = new SlashCommandBuilder()
  .setName("baccarat")
  .setDescription("What to bet on the Baccarat module")
  .addStringOption((option) =>
    option
      .setName("edgework")
      .setDescription("Serial number, ports and lit indicators: AB3CD7, dvi, 2 parallel, lit BOB")
      .setRequired(true),
  )
  .addStringOption((option) =>
    option.setName("limits").setDescription("The placard: 25-5000").setRequired(true),
  )
  .addStringOption((option) =>
    option
      .setName("color")
      .setDescription("The deck on the table now")
      .setChoices(COLORS.map((color) => ({ name: color, value: color })))
      .setRequired(true),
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
  refused: ["Bet refused", ButtonStyle.Danger],
  deck: ["Deck changed", ButtonStyle.Primary],
  correct: ["Correct an input", ButtonStyle.Secondary],
  undo: ["Undo", ButtonStyle.Secondary],
  working: ["Show the working", ButtonStyle.Secondary],
} as const;

export type Action = keyof typeof BUTTONS;

const ROWS: Record<Session["status"], Action[][]> = {
  ready: [
    ["solved", "struck", "refused", "deck"],
    ["correct", "undo", "working"],
  ],
  needs_new_deck: [["deck", "correct", "undo"]],
  disarmed: [["undo"]],
};

export function buttons(session: Session) {
  const button = (action: Action) =>
    new ButtonBuilder()
      .setCustomId(customId(action, session))
      .setLabel(BUTTONS[action][0])
      .setStyle(BUTTONS[action][1])
      .setDisabled(action === "undo" && session.history.length === 0);
  return ROWS[session.status].map((row) =>
    new ActionRowBuilder<ButtonBuilder>().setComponents(row.map(button)),
  );
}

/** An id has at most 32 characters, so this stays well within Discord's 100. */
export function customId(action: Action, { id, version }: Game): string {
  return `baccarat:${action}:${id}:${version}`;
}

/** Nothing, for a component that belongs to some other part of a larger bot. */
export function readCustomId(text: string): { action: Action; game: Game } | undefined {
  const [, action, id, version] = /^baccarat:(\w+):([\w-]+):(\d+)$/.exec(text) ?? [];
  if (!action || !id || !Object.hasOwn(BUTTONS, action)) return undefined;
  return { action: action as Action, game: { id, version: Number(version) } };
}
