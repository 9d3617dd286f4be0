// What each interaction does. Discord allows 3 seconds for the first response, so it is always a
// deferral or a form, and the service is called only afterwards.

import {
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  type Interaction,
  MessageFlags,
  type ModalMessageModalSubmitInteraction,
} from "discord.js";
import { CHOICE, onChoice } from "./channel.js";
import { command, readCustomId } from "./controls.js";
import { corrections } from "./corrections.js";
import { form, readCorrection, readDeck, readModule, readRound } from "./forms.js";
import { explain, gameMessage, workingMessage } from "./messages.js";
import { type Game, Refusal, type Service, type Session, stale } from "./service.js";

const OUTCOMES = { struck: "lost", even: "break_even", refused: "refused" } as const;

export async function handle(interaction: Interaction, service: Service): Promise<void> {
  if (interaction.isChatInputCommand() && interaction.commandName === command.name) {
    await onCommand(interaction, service);
  } else if (interaction.isButton() && interaction.customId.startsWith(CHOICE)) {
    await onChoice(interaction, service);
  } else if (interaction.isButton()) {
    await onButton(interaction, service);
  } else if (interaction.isModalSubmit() && interaction.isFromMessage()) {
    await onForm(interaction, service);
  }
}

async function onCommand(interaction: ChatInputCommandInteraction, service: Service) {
  await interaction.deferReply();
  const { options } = interaction;
  const line = options.getString("edgework", true);
  const limits = options.getString("limits");
  const color = options.getString("color");
  const inputs = {
    // Beside both options the line is edgework alone, and a "red wire" in it names no deck.
    ...(limits && color ? { edgework: line } : { text: line }),
    limits,
    color,
    solved_at_deck_change: options.getInteger("solved-at-deck-change"),
  };
  await interaction.editReply(await service.start(inputs).then(gameMessage).catch(explain));
}

async function onButton(interaction: ButtonInteraction, service: Service) {
  const pressed = readCustomId(interaction.customId);
  if (!pressed) return;
  const { action, game, argument } = pressed;
  const modal = form(action, game);
  if (modal) {
    await interaction.showModal(modal);
  } else if (action === "solved") {
    await advance(interaction, () => service.round(game, { outcome: "disarmed", as_advised: true }));
  } else if (action === "fix") {
    await advance(interaction, () => fix(service, game, argument));
  } else if (action === "more") {
    await advance(interaction, () => unchanged(service, game), Number(argument));
  } else if (action === "undo") {
    await advance(interaction, () => service.undo(game));
  } else if (action === "working") {
    await interaction.deferReply({ flags: MessageFlags.Ephemeral });
    const working = service.read(game).then(async (session) => {
      if (!session.next) throw new Refusal(["There is no bet to work out now."]);
      return workingMessage(session, await service.working(session));
    });
    await interaction.editReply(await working.catch(explain));
  }
}

async function fix(service: Service, game: Game, key: string) {
  const session = await unchanged(service, game);
  const correction = corrections(session).get(key);
  if (!correction) throw stale(session);
  return service.correct(game, correction.fields);
}

/** The session, if it is still the one that the player is looking at. */
async function unchanged(service: Service, game: Game) {
  const session = await service.read(game);
  if (session.version !== game.version) throw stale(session);
  return session;
}

async function onForm(interaction: ModalMessageModalSubmitInteraction, service: Service) {
  const sent = readCustomId(interaction.customId);
  if (!sent) return;
  const { action, game, argument } = sent;
  const { fields } = interaction;
  if (action === "struck" || action === "even" || action === "refused") {
    await advance(interaction, () => service.round(game, readRound(OUTCOMES[action], fields)));
  } else if (action === "deck") {
    await advance(interaction, () => service.deck(game, readDeck(fields)));
  } else if (action === "correct") {
    await advance(interaction, () => service.correct(game, readCorrection(fields)));
  } else if (action === "another") {
    await interaction.deferUpdate();
    try {
      const inputs = { ...readModule(fields), same_bomb_as: game.id };
      const session = await service.start(inputs, `${game.id}:${argument}`);
      await interaction.followUp(gameMessage(session));
    } catch (error) {
      await interaction.followUp({ ...explain(error), flags: MessageFlags.Ephemeral });
    }
  }
}

/** Takes a step and redraws the game. A refusal goes to the player alone, so the bet stays up. */
async function advance(
  interaction: ButtonInteraction | ModalMessageModalSubmitInteraction,
  step: () => Promise<Session>,
  page = 0,
) {
  await interaction.deferUpdate();
  try {
    await interaction.editReply(gameMessage(await step(), page));
  } catch (error) {
    if (error instanceof Refusal && error.session) {
      await interaction.editReply(gameMessage(error.session));
    }
    await interaction.followUp({ ...explain(error), flags: MessageFlags.Ephemeral });
  }
}
