// The forms: what each asks, and the request that its answers make.

import {
  LabelBuilder,
  ModalBuilder,
  type ModalSubmitFields,
  StringSelectMenuBuilder,
  TextInputBuilder,
  TextInputStyle,
} from "discord.js";
import { type Action, COLORS, customId } from "./controls.js";
import { type Game, type Inputs, Refusal, type Schemas } from "./service.js";

/** Every input that the service can suspect. A form holds five fields, so the player picks one. */
const INPUTS: { [field in keyof Inputs]: string } = {
  color: "Deck color",
  ports: "Ports (all of them, or none)",
  serial: "Serial number",
  limits: "Limits",
  lit_indicators: "Lit indicators (all of them, or none)",
  edgework: "The whole edgework",
  solved_at_deck_change: "Modules solved when the deck changed",
  rounds_played: "Rounds played from this deck",
};

/** The form that a button opens, if it opens one. */
export function form(action: Action, game: Game): ModalBuilder | undefined {
  const modal = (title: string, ...fields: LabelBuilder[]) =>
    new ModalBuilder()
      .setCustomId(customId(action, game))
      .setTitle(title)
      .addLabelComponents(fields);
  const cards = "The first two, if you saw both hands. Ranks are enough.";
  switch (action) {
    case "struck":
      return modal(
        "Which cards were dealt?",
        text("player", "Player's cards", `${cards} J 9`, false),
        text("banker", "Banker's cards", `${cards} 2 A`, false),
      );
    case "deck":
      return modal(
        "The deck changed",
        choice(
          "color",
          "The new deck's color",
          COLORS.map((color) => [color, color]),
        ),
        text("solved", "Modules solved", "At the moment the deck changed, not now."),
      );
    case "correct":
      return modal(
        "Correct an input",
        choice("input", "What was misread?", Object.entries(INPUTS)),
        text("value", "What is it really?", "The other inputs stay as they are."),
      );
    default:
      return undefined;
  }
}

export function readStrike(fields: ModalSubmitFields): Schemas["RoundReport"] {
  const player = fields.getTextInputValue("player").trim();
  const banker = fields.getTextInputValue("banker").trim();
  return { outcome: "lost", seen: player || banker ? { player, banker } : null };
}

export function readDeck(fields: ModalSubmitFields): Schemas["DeckReport"] {
  const [color = ""] = fields.getStringSelectValues("color");
  return { color, solved_at_deck_change: count(fields.getTextInputValue("solved")) };
}

export function readCorrection(fields: ModalSubmitFields): Inputs {
  const [input] = fields.getStringSelectValues("input");
  const value = fields.getTextInputValue("value").trim();
  if (!input || !value) throw new Refusal(["Pick an input and give its right value."]);
  const isCount = input === "solved_at_deck_change" || input === "rounds_played";
  return { [input]: isCount ? count(value) : value };
}

/** `NaN` would go out as `null`, which the service reads as "leave it as it is". */
function count(typed: string): number {
  if (!/^\d{1,9}$/.test(typed.trim())) throw new Refusal(["Give the count in digits, such as 3."]);
  return Number(typed);
}

function text(id: string, label: string, hint: string, required = true) {
  const input = new TextInputBuilder().setCustomId(id).setStyle(TextInputStyle.Short);
  return new LabelBuilder()
    .setLabel(label)
    .setDescription(hint)
    .setTextInputComponent(input.setRequired(required));
}

function choice(id: string, label: string, options: [value: string, label: string][]) {
  const menu = new StringSelectMenuBuilder()
    .setCustomId(id)
    .setOptions(options.map(([value, label]) => ({ value, label })));
  return new LabelBuilder().setLabel(label).setStringSelectMenuComponent(menu);
}
