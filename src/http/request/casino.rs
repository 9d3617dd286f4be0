//! The fields of the casino's requests.

use super::scalar::{FLAG, choice, each_text, text, whole};
use super::{Fields, ParseResult, Shape, Value, bets, cards};
use crate::casino::{
    BankerRule, CasinoBets, DealerError, HouseRules, InsuranceAnswer, MAX_DECKS, MAX_NAME_CHARS,
    Policy, RATES, ReportedRound, STANDARD_DECKS, SeatName, Stock,
};
use crate::game::{Card, Deal, MAX_STAKE, Side, SideBet};
use crate::parse::text::{excerpt, quote};
use crate::wording::casino::{left_over, not_offered};

const REMOVED: Shape = Shape::Named {
    name: "RemovedCards",
    about: "Cards gone from the shoe: a list, or counts such as `{\"A\": 2, \"K\": 5}`.",
    shape: &Shape::OneOf(&[
        Shape::WORDS,
        Shape::Named {
            name: "CardCounts",
            about: "How many of each rank or card.",
            shape: &Shape::Map(&Shape::Whole { min: 0, max: MAX_DECKS as u64 * 4 }),
        },
    ]),
};

const POLICIES: Shape = Shape::List(&Shape::of::<Policy>());
const DEALER_ERRORS: Shape = Shape::List(&Shape::of::<DealerError>());

const SIDE_BETS: Shape = Shape::List(&Shape::of::<SideBet>());

const RULES: Shape = Shape::Named {
    name: "HouseRulesInput",
    about: "A table's payouts and side bets. What is absent is as at the module.",
    shape: &Shape::Object(|| Fields::described(rule_fields)),
};

pub fn rules(fields: &mut Fields<'_>) -> HouseRules {
    let read = |value: Value<'_>| match value {
        Value::Object(entries) => Fields::nested(entries, rule_fields),
        _ => Err("Give an object with any of banker, tie_pays, pair_pays and side_bets.".into()),
    };
    fields.optional("rules", RULES.read_by(read)).unwrap_or_default()
}

fn rule_fields(fields: &mut Fields<'_>) -> Option<HouseRules> {
    let usual = HouseRules::default();
    let rules = BankerRule::ALL.map(|rule| (rule.name(), rule));
    let banker =
        fields.optional("banker", Shape::of::<BankerRule>().read_by(|rule| choice(rule, &rules)));
    let tie = fields.optional("tie_pays", whole(RATES).about("To 1. 8 if absent."));
    let pair = fields.optional("pair_pays", whole(RATES).about("To 1. 11 if absent."));
    let bets = SideBet::ALL.map(|bet| (bet.name(), bet));
    let side_bets = fields.optional("side_bets", SIDE_BETS.read_by(|named| choices(named, &bets)));
    HouseRules::new(
        banker.unwrap_or(usual.banker()),
        tie.unwrap_or(usual.tie_pays()),
        pair.unwrap_or(usual.pair_pays()),
        &side_bets.unwrap_or_default(),
    )
}

pub fn bets(fields: &mut Fields<'_>) -> CasinoBets {
    let bets = fields.optional("bets", bets::CASINO_BETS).unwrap_or_default();
    if bets.main().backs_both_sides() {
        fields.refuse("bets", "Nobody may bet on Player and Banker in one round.");
    }
    bets
}

pub fn decks(fields: &mut Fields<'_>) -> u8 {
    fields.optional("decks", whole(1..=MAX_DECKS).about("8 if absent.")).unwrap_or(STANDARD_DECKS)
}

pub fn seed(fields: &mut Fields<'_>) -> Option<u64> {
    let about = "Deals the same shoe in every release. Without it the shuffle is unpredictable.";
    fields.optional("seed", whole(0..=u64::MAX).about(about))
}

/// The seed, if the shoe is to show it.
pub fn shown_seed(fields: &mut Fields<'_>, seed: Option<u64>) -> Option<u64> {
    let about = "Keep the `seed`, and show it in every answer. It gives away every card.";
    let is_shown = fields.optional("show_seed", FLAG.about(about)).unwrap_or(false);
    seed.filter(|_| is_shown)
}

pub fn history(fields: &mut Fields<'_>) -> bool {
    let about = "`false` leaves the shoe's history out of the answer.";
    fields.optional("history", FLAG.about(about)).unwrap_or(true)
}

pub fn offer_insurance(fields: &mut Fields<'_>) -> bool {
    let about = "Pause whenever someone can insure their bet.";
    fields.optional("offer_insurance", FLAG.about(about)).unwrap_or(false)
}

pub fn insurance_answer(fields: &mut Fields<'_>) -> InsuranceAnswer {
    let seat = Shape::Text.read_by(|seat| match seat {
        Value::Text(name) => seat_name(&name),
        other => seat_name(&text(other, "the seat's name")?),
    });
    let stake = "Whole dollars, at most the bet that it insures. Absent or 0 declines.";
    let after_cards = "The offer that is answered. If another is open, nothing changes.";
    InsuranceAnswer {
        seat: fields.optional("seat", seat.about("Who answers. If absent, whoever dealt.")),
        stake: fields.optional("stake", whole(0..=MAX_STAKE).about(stake)),
        after_cards: fields.optional("after_cards", whole(4..=5).about(after_cards)),
    }
}

/// A name is not tidied as other text is, since its owner looks it up in the answer.
pub fn seat_name(name: &str) -> ParseResult<SeatName> {
    // As a field, a name with nothing visible in it would be taken for no name.
    SeatName::new(name)
        .filter(|_| !Value::Text(name.into()).is_absent())
        .ok_or_else(|| format!("Give a name of 1 to {MAX_NAME_CHARS} characters, on one line."))
}

/// A round as reported. `None` if its cards cannot be read, as nothing can be judged then.
pub fn round(fields: &mut Fields<'_>) -> Option<ReportedRound> {
    let ask = "Give the cards in the order they left the shoe, or [] for none yet.";
    let cards = fields.required(
        "cards",
        ask,
        cards::CARDS.about("In the order they left the shoe. Suits are optional."),
    );
    let bets = bets(fields);
    let insurance = fields.optional("insurance", POLICIES.read_by(policies)).unwrap_or_default();
    let dealer_errors =
        fields.optional("dealer_errors", DEALER_ERRORS.read_by(dealer_errors)).unwrap_or_default();
    let rules = rules(fields);
    if let Some(bet) = rules.not_offered(&bets).filter(|_| !fields.has_refused("rules")) {
        fields.refuse("bets", not_offered(bet));
    }
    let insurance = if fields.has_refused("bets") { Vec::new() } else { insurance };
    Some(ReportedRound { cards: cards?, bets, insurance, dealer_errors, rules })
}

fn policies(value: Value<'_>) -> ParseResult<Vec<Policy>> {
    let items = match value {
        Value::List(items) => items,
        one => vec![one],
    };
    if items.len() > 2 {
        return Err("A round has at most two insurances: after four cards and after five.".into());
    }
    items.into_iter().map(policy).collect()
}

fn policy(value: Value<'_>) -> ParseResult<Policy> {
    let Value::Object(entries) = value else {
        return Err("Give a list of objects, each with after_cards, side and stake.".into());
    };
    Fields::nested(entries, |fields| {
        let after_cards = fields.required("after_cards", "Give 4 or 5.", whole(4..=5));
        let side = fields.required(
            "side",
            "Give player or banker.",
            Shape::of::<Side>()
                .read_by(|side| choice(side, &Side::ALL.map(|side| (side.name(), side)))),
        );
        let stake = fields.required("stake", "Give whole dollars.", whole(1..=MAX_STAKE));
        Some(Policy { after_cards: after_cards?, side: side?, stake: stake? })
    })
}

fn dealer_errors(value: Value<'_>) -> ParseResult<Vec<DealerError>> {
    choices(value, &DealerError::ALL.map(|error| (error.name(), error)))
}

/// Any of the named values, each once, from a list or from text with commas.
fn choices<T: Copy + PartialEq>(value: Value<'_>, names: &[(&str, T)]) -> ParseResult<Vec<T>> {
    let mut chosen = Vec::new();
    each_text(value, "a list of codes", &mut |text| {
        for code in text.split(',') {
            let one = choice(Value::Text(code.into()), names)?;
            if !chosen.contains(&one) {
                chosen.push(one);
            }
        }
        Ok(())
    })?;
    Ok(chosen)
}

/// A round so far, and the cards left in the shoe after it.
pub fn position(fields: &mut Fields<'_>) -> Option<(Stock, Deal)> {
    let mut stock = Stock::full(decks(fields));
    let removed = fields.optional("removed", REMOVED.read_by(counted_cards)).unwrap_or_default();
    let cards = fields
        .optional("cards", cards::CARDS.about("The cards already dealt in this round, in order."))
        .unwrap_or_default();
    if fields.has_refused("decks") {
        return None;
    }
    let dealt = cards.iter().map(|card| (*card, 1)).collect();
    for (name, gone) in [("removed", removed), ("cards", dealt)] {
        if let Some((card, _)) = gone.into_iter().find(|(card, count)| !stock.remove(*card, *count))
        {
            fields.refuse(name, format!("The shoe does not hold that many of {card}."));
        }
    }
    let deal = Deal::of(cards.iter().copied());
    if deal.cards_dealt() < cards.len() {
        fields.refuse("cards", left_over(deal.cards_dealt()));
    }
    Some((stock, deal))
}

/// A list of cards, or counts such as `{"A": 2, "K": 5}`.
fn counted_cards(value: Value<'_>) -> ParseResult<Vec<(Card, u32)>> {
    let Value::Object(entries) = value else {
        return Ok(cards::list(value)?.into_iter().map(|card| (card, 1)).collect());
    };
    let given = entries.into_iter().filter(|(_, count)| !count.is_absent());
    let counted = given.map(|(name, count)| {
        let [card] = cards::list(Value::Text(name.as_ref().into()))?[..] else {
            return Err(format!("{} is not one card.", quote(&name)));
        };
        let most = u32::from(MAX_DECKS) * 4;
        Ok((card, whole(0..=most).read(count).map_err(|why| format!("{}: {why}", excerpt(&name)))?))
    });
    counted.collect()
}
