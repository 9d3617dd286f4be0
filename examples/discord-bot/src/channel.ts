// Playing by typing in a channel. The service's chat reads each message and words the reply.

import { type ButtonInteraction, ButtonStyle, type Message, MessageFlags } from "discord.js";
import { button, row } from "./controls.js";
import { explain, message } from "./messages.js";
import type { Schemas, Service } from "./service.js";

/** A choice's `custom_id` is this prefix and the text that picks it. */
export const CHOICE = "baccarat-choice:";

export async function onMessage(typed: Message, service: Service) {
  const { author, channel, content: text, id: message_id } = typed;
  // Discord delivers the bot's own messages too. A picture or a sticker has no text.
  if (author.bot || typed.system || !text || !channel.isSendable()) return;
  const said = service.say(channel.id, { text, author: author.id, message_id });
  const reply = await said.then(chatMessage, explain);
  if (reply) await channel.send(reply);
}

export async function onChoice(interaction: ButtonInteraction, service: Service) {
  const { channelId, customId, id: message_id, user } = interaction;
  await interaction.deferUpdate();
  try {
    const body = { text: customId.slice(CHOICE.length), author: user.id, message_id };
    const reply = chatMessage(await service.say(channelId, body));
    if (reply) await interaction.followUp(reply);
    await interaction.editReply({ components: [] });
  } catch (error) {
    await interaction.followUp({ ...explain(error), flags: MessageFlags.Ephemeral });
  }
}

/** The chat's `message` is fit to post as it is, so it is not escaped. */
function chatMessage(chat: Schemas["Chat"]) {
  if (chat.result === "ignored") return undefined;
  const choices = chat.choices.map(({ label, text }) =>
    button(CHOICE + text, label, ButtonStyle.Primary),
  );
  return { ...message([chat.message]), components: choices.length > 0 ? [row(choices)] : [] };
}
