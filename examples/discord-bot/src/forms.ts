// The forms: what each asks, and the request that its answers make.

import { randomBytes } from "node:crypto";
import {
  ComponentType,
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

const WINNERS: Record<Schemas["Winner"], string> = {
  player: "Player",
  banker: "Banker",
  tie: "Tie",
};

const COLOR_NAMES = Object.fromEntries(COLORS.map((color) => [color, color]));

const BETS = { advised: "The advised bet", other: "Another bet", unsure: "Not sure" };

/** The form that a button opens, if it opens one. */
export function form(action: Action, game: Game): ModalBuilder | undefined {
  // Each form that opens has its own nonce, by which a repeat of it is known.
  const nonce = randomBytes(6).toString("hex");
  const modal = (title: string, ...fields: LabelBuilder[]) =>
    new ModalBuilder()
      .setCustomId(customId(action, game, nonce))
      .setTitle(title)
      .addLabelComponents(fields);
  const bet = () => choice("bet", "Which bet was placed?", BETS, { preset: "advised" });
  const cards = "The two upright cards, with ? for a missed one. Ranks are enough:";
  switch (action) {
    case "struck":
    case "even":
      return modal(
        "What did you see, if anything?",
        bet(),
        text("player", "Player's cards, on the left", `${cards} J 9`, false),
        text("banker", "Banker's cards, on the right", `${cards} 2 ?`, false),
        text(
          "totals",
          "The final totals",
          "Player's first, with ? for a missed one: 9 vs 3",
          false,
        ),
        choice("winner", "The winner", WINNERS, { required: false }),
      );
    case "refused":
      return modal("The bet was refused", bet());
    case "deck":
      return modal(
        "The deck changed",
        choice("color", "The new deck's color", COLOR_NAMES),
        text("solved", "Modules solved", "At the moment the deck changed, not now."),
      );
    case "another":
      return modal(
        "Another module on this bomb",
        text("limits", "Its placard", "25-5000"),
        choice("color", "Its deck's color", COLOR_NAMES),
        text("solved", "Modules solved", "When this deck appeared. Blank for a first deck.", false),
      );
    case "correct":
      return modal(
        "Correct an input",
        choice("input", "What was misread?", INPUTS),
        text("value", "What is it really?", "The other inputs stay as they are."),
      );
    default:
      return undefined;
  }
}

export function readRound(
  outcome: Schemas["Outcome"],
  fields: ModalSubmitFields,
): Schemas["RoundReport"] {
  const totals = answer(fields, "totals");
  const seen = {
    player: answer(fields, "player"),
    banker: answer(fields, "banker"),
    totals: totals === undefined ? undefined : readTotals(totals),
    winner: answer(fields, "winner") as Schemas["Winner"] | undefined,
  };
  const bet = answer(fields, "bet");
  return {
    outcome,
    as_advised: bet === "advised" || bet === "other" ? bet === "advised" : null,
    seen: Object.values(seen).some(Boolean) ? seen : null,
  };
}

function readTotals(typed: string): Schemas["TotalsInput"] | undefined {
  const [, player, banker] = /^([\d?])\s*(?:vs?\.?|to|[-–—,:/\s])\s*([\d?])$/i.exec(typed) ?? [];
  if (!player || !banker) throw new Refusal(["Give the totals with Player's first: 9 vs 3."]);
  if (player === "?" && banker === "?") return undefined;
  const total = (digit: string) => (digit === "?" ? null : Number(digit));
  return { player: total(player), banker: total(banker) };
}

export function readDeck(fields: ModalSubmitFields): Schemas["DeckReport"] {
  return {
    color: answer(fields, "color") ?? "",
    solved_at_deck_change: count(answer(fields, "solved") ?? ""),
  };
}

export function readModule(fields: ModalSubmitFields): Inputs {
  const solved = answer(fields, "solved");
  return {
    limits: answer(fields, "limits"),
    color: answer(fields, "color"),
    solved_at_deck_change: solved === undefined ? null : count(solved),
  };
}

export function readCorrection(fields: ModalSubmitFields): Inputs {
  const input = answer(fields, "input");
  const value = answer(fields, "value");
  if (!input || !value) throw new Refusal(["Pick an input and give its right value."]);
  const isCount = input === "solved_at_deck_change" || input === "rounds_played";
  return { [input]: isCount ? count(value) : value };
}

/** What was typed or picked. Nothing, if the field is blank or the form has no such field. */
function answer({ fields }: ModalSubmitFields, id: string): string | undefined {
  const field = fields.get(id);
  if (field?.type === ComponentType.TextInput) return field.value.trim() || undefined;
  return field?.type === ComponentType.StringSelect ? field.values[0] : undefined;
}

/** `NaN` would go out as `null`, which the service reads as "leave it as it is". */
function count(typed: string): number {
  if (!/^\d{1,9}$/.test(typed)) throw new Refusal(["Give the count in digits, such as 3."]);
  return Number(typed);
}

function text(id: string, label: string, hint: string, required = true) {
  const input = new TextInputBuilder().setCustomId(id).setStyle(TextInputStyle.Short);
  return new LabelBuilder()
    .setLabel(label)
    .setDescription(hint)
    .setTextInputComponent(input.setRequired(required));
}

function choice(
  id: string,
  label: string,
  options: Record<string, string>,
  { preset, required = true }: { preset?: string; required?: boolean } = {},
) {
  const menu = new StringSelectMenuBuilder()
    .setCustomId(id)
    .setRequired(required)
    .setMinValues(required ? 1 : 0)
    .setOptions(
      Object.entries(options).map(([value, label]) => ({
        value,
        label,
        default: value === preset,
      })),
    );
  return new LabelBuilder().setLabel(label).setStringSelectMenuComponent(menu);
}
