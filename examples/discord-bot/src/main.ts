// Reads the settings, connects to Discord and registers the command.

import { Client, Events, GatewayIntentBits } from "discord.js";
import { onMessage } from "./channel.js";
import { command } from "./controls.js";
import { handle } from "./handlers.js";
import { Service } from "./service.js";

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

const url = process.env.BACCARAT_URL || "http://127.0.0.1:8080";
if (!/^https?:\/\//.test(url) || !URL.canParse(url)) fail("BACCARAT_URL must be an http(s) URL.");
const discordToken = process.env.DISCORD_TOKEN || fail("Set DISCORD_TOKEN to the bot's token.");

const service = new Service({ url, token: process.env.BACCARAT_API_TOKEN });
const channels = process.env.BACCARAT_CHANNELS?.split(/[\s,]+/).filter(Boolean) ?? [];
if (!channels.every((id) => /^\d+$/.test(id))) fail("BACCARAT_CHANNELS must list channel ids.");

// Discord refuses the login if Message Content is asked for and is not turned on in its portal.
const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
const intents = channels.length > 0 ? [Guilds, GuildMessages, MessageContent] : [Guilds];
const client = new Client({ intents, allowedMentions: { parse: [] } });

client.once(Events.ClientReady, ({ application, user }) => {
  // `create` replaces a command of the same name and leaves the application's others alone.
  application.commands.create(command).then(
    () => {
      console.log(`${user.tag} answers /${command.name}.`);
    },
    (error: unknown) => fail(`Could not register /${command.name}: ${String(error)}`),
  );
});

client.on(Events.InteractionCreate, (interaction) => {
  handle(interaction, service).catch((error: unknown) => {
    console.error(`Could not answer an interaction: ${String(error)}`);
  });
});

client.on(Events.MessageCreate, (message) => {
  if (!channels.includes(message.channelId)) return;
  onMessage(message, service).catch((error: unknown) => {
    console.error(`Could not answer a message: ${String(error)}`);
  });
});

await client
  .login(discordToken)
  .catch((error: unknown) => fail(`Could not log in: ${String(error)}`));
