// A stand-in for Discord. The messages and interactions are discord.js's own classes, so its rules
// and its serialization apply, but their requests end in `makeRequest` and never reach a network.

import assert from "node:assert/strict";
import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIModalInteractionResponseCallbackData as Modal,
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  ButtonInteraction,
  ChannelType,
  ChatInputCommandInteraction,
  Client,
  ComponentType,
  type Interaction,
  InteractionResponseType as ResponseType,
  InteractionType,
  Message as ChannelMessage,
  MessageFlags,
  MessageType,
  ModalSubmitInteraction,
  type ResponseLike,
  SnowflakeUtil,
} from "discord.js";
import { onMessage } from "../src/channel.js";
import { command } from "../src/controls.js";
import { handle } from "../src/handlers.js";
import type { Service } from "../src/service.js";

interface Message {
  content: string;
  components?: APIActionRowComponent<APIButtonComponentWithCustomId>[];
  allowed_mentions?: unknown;
  flags?: number;
}

const SNOWFLAKE = "100000000000000000";
const USER = { id: SNOWFLAKE, username: "defuser" };
const MESSAGE = { id: SNOWFLAKE, channel_id: SNOWFLAKE, author: USER };

/** One game's message in a channel, as a player sees and uses it. */
export class Chat {
  message: Message = { content: "" };
  /** The messages above it, each as it stood when the next was posted. */
  readonly earlier: Message[] = [];
  /** What only the player was shown. */
  readonly whispers: string[] = [];
  /** The first response to each interaction. */
  readonly responses: ResponseType[] = [];
  readonly channelId = String(SnowflakeUtil.generate());
  modal?: Modal;

  constructor(public service: Service) {}

  get buttons() {
    return this.message.components?.flatMap((row) => row.components) ?? [];
  }

  get enabled() {
    return this.buttons.filter((button) => !button.disabled).map((button) => button.label);
  }

  async command(values: Record<string, string | number>) {
    const declared = command.toJSON().options ?? [];
    for (const { name, required } of declared) {
      assert.ok(!required || name in values, `the option ${name} is required`);
    }
    const options = Object.entries(values).map(([name, value]) => {
      assert.ok(
        declared.some((option) => option.name === name),
        `the command has no option ${name}`,
      );
      return {
        name,
        value,
        type: typeof value === "number" ? OptionType.Integer : OptionType.String,
      };
    });
    const data = { name: "baccarat", type: ApplicationCommandType.ChatInput, options };
    await this.send(ChatInputCommandInteraction, InteractionType.ApplicationCommand, data);
  }

  async type(author: { id: string; bot?: boolean }, content: string) {
    const id = String(SnowflakeUtil.generate());
    const payload = { id, channel_id: this.channelId, type: MessageType.Default, author, content };
    await this.connected((client) => {
      // The gateway fills the cache of channels through this private method.
      const channels = client.channels as unknown as { _add(channel: object): void };
      channels._add({ id: this.channelId, type: ChannelType.DM, recipients: [USER] });
      return onMessage(received<ChannelMessage>(ChannelMessage, client, payload), this.service);
    });
  }

  async press(label: string) {
    const button = this.buttons.find((button) => button.label === label && !button.disabled);
    assert.ok(button, `no button ${label} under: ${this.message.content}`);
    await this.pressId(button.custom_id);
  }

  async pressId(custom_id: string) {
    const data = { custom_id, component_type: ComponentType.Button };
    await this.send(ButtonInteraction, InteractionType.MessageComponent, data);
  }

  /**
   * Fills the open form's fields from the top. A menu takes the start of an option's label, and
   * without one stays as it is.
   */
  async submit(...answers: string[]) {
    assert.ok(this.modal, "no form is open");
    assert.ok(this.modal.components.length <= 5 && this.modal.title.length <= 45);
    const components = this.modal.components.map((label, index) => {
      assert.ok(label.type === ComponentType.Label);
      assert.ok(label.label.length <= 45 && (label.description ?? "").length <= 100);
      const field = label.component;
      const value = answers[index] ?? "";
      const component = { type: field.type, custom_id: field.custom_id };
      if (field.type === ComponentType.TextInput) {
        assert.ok(value || field.required === false, `${label.label} is required`);
        return { type: label.type, component: { ...component, value } };
      }
      assert.ok(field.type === ComponentType.StringSelect);
      const option = field.options.find((option) =>
        value ? option.label.startsWith(value) : option.default,
      );
      assert.ok(option ?? (!value && field.required === false), `no option ${value}`);
      const values = option ? [option.value] : [];
      return { type: label.type, component: { ...component, values } };
    });
    const data = { custom_id: this.modal.custom_id, components };
    await this.send(ModalSubmitInteraction, InteractionType.ModalSubmit, data);
  }

  async fill(button: string, ...answers: string[]) {
    await this.press(button);
    await this.submit(...answers);
  }

  private async send(kind: { prototype: Interaction }, type: InteractionType, data: object) {
    const payload = {
      id: String(SnowflakeUtil.generate()),
      application_id: SNOWFLAKE,
      channel: { id: this.channelId },
      token: "stand-in",
      type,
      data,
      user: USER,
      message: MESSAGE,
      entitlements: [],
      authorizing_integration_owners: {},
    };
    await this.connected((client) => handle(received(kind, client, payload), this.service));
  }

  /** Runs `act` with a client whose requests end in this chat. */
  private async connected(act: (client: Client) => Promise<void>) {
    const sent: Message[] = [];
    const pressed = this.message;
    let replyIsPrivate = false;
    const receive = (url: string, method: string | undefined, body: string) => {
      if (url.includes("/callback")) {
        const first = JSON.parse(body) as { type: ResponseType; data?: Modal & Message };
        this.responses.push(first.type);
        replyIsPrivate = first.data?.flags === MessageFlags.Ephemeral.valueOf();
        if (first.type === ResponseType.Modal) this.modal = first.data;
        return;
      }
      const message = JSON.parse(body) as Message;
      const isEdit = method === "PATCH";
      if (isEdit && !("content" in (message as object))) {
        Object.assign(pressed, message);
        return;
      }
      sent.push(message);
      if (isEdit ? replyIsPrivate : message.flags === MessageFlags.Ephemeral.valueOf()) {
        this.whispers.push(message.content);
      } else {
        if (!isEdit) this.earlier.push(this.message);
        this.message = isEdit ? { ...this.message, ...message } : message;
      }
    };
    const client = new Client({
      intents: [],
      rest: {
        makeRequest(url, { method, body }) {
          receive(url, method, body as string);
          return Promise.resolve(Response.json(MESSAGE) as ResponseLike);
        },
      },
    });
    client.rest.setToken("stand-in");
    try {
      await act(client);
    } finally {
      await client.destroy();
    }
    sent.forEach(checkLimits);
  }
}

/** The typings hide these constructors, since only the gateway calls them in a running bot. */
function received<T>(kind: { prototype: T }, client: Client, payload: object): T {
  return new (kind as new (client: Client, payload: object) => T)(client, payload);
}

/** Holds for every message in every test. */
function checkLimits({ content, allowed_mentions, components = [] }: Message) {
  assert.ok(content.length > 0 && content.length <= 2000, `${content.length} characters`);
  assert.deepEqual(allowed_mentions, { parse: [] });
  assert.ok(components.length <= 5);
  assert.ok(components.every((row) => row.components.length >= 1 && row.components.length <= 5));
  const buttons = components.flatMap((row) => row.components);
  assert.equal(new Set(buttons.map((button) => button.custom_id)).size, buttons.length);
  for (const { custom_id, label = "" } of buttons) {
    assert.ok(custom_id.length <= 100 && label.length > 0 && label.length <= 80, label);
  }
}
