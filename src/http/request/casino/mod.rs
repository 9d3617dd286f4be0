//! The fields of the casino's requests.

pub mod cards;
mod rules;

pub use self::rules::rules;
use super::bets::{CASINO_BETS, TypedBets};
use super::scalar::{FLAG, choice, each_text, text, whole};
use super::{Fields, ParseResult, Shape, Value};
use crate::casino::{
    DealerError, InsuranceAnswer, MAX_NAME_CHARS, Policy, ReportedRound, SeatName,
};
use crate::game::{MAX_STAKE, Side};

const POLICIES: Shape = Shape::List(&Shape::of::<Policy>());
const DEALER_ERRORS: Shape = Shape::List(&Shape::of::<DealerError>());

pub fn bets(fields: &mut Fields<'_>) -> TypedBets {
    fields.optional("bets", CASINO_BETS).unwrap_or_default()
}

pub fn dealer_errors(fields: &mut Fields<'_>) -> Vec<DealerError> {
    let codes = DealerError::ALL.map(|error| (error.name(), error));
    let errors = DEALER_ERRORS.read_by(|errors| named(errors, &codes));
    fields.optional("dealer_errors", errors).unwrap_or_default()
}

pub fn seed(fields: &mut Fields<'_>) -> Option<u64> {
    let about = "Deals the same shoe in every release. Without it the shuffle is unpredictable.";
    // The largest seed has twenty digits, which would help nobody to read.
    let seed = Shape::Whole { min: 0, max: u64::MAX }.read_by(|seed| {
        let wanted = "Give a whole number that is not negative and fits in 64 bits, such as 7.";
        whole(0..=u64::MAX).read(seed).map_err(|_| wanted.into())
    });
    fields.optional("seed", seed.about(about))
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
    name.parse()
        .ok()
        .filter(|_| !Value::Text(name.into()).is_absent())
        .ok_or_else(|| format!("Give a name of 1 to {MAX_NAME_CHARS} characters, on one line."))
}

/// A round as reported. `None` if its cards or its shoe cannot be read, as nothing can be judged then.
pub fn round(fields: &mut Fields<'_>) -> Option<ReportedRound> {
    let ask = "Give the cards in the order they left the shoe, or [] for none yet.";
    let cards = fields.required("cards", ask, cards::CARDS).map(|typed| typed.cards);
    let rules = rules(fields);
    let mut bets = bets(fields).at(&rules);
    if fields.has_refused("rules") {
        // The side bets that the rules were meant to name are not known.
        bets = Ok(Default::default());
    }
    let bets = bets.map_err(|why| fields.refuse("bets", why)).unwrap_or_default();
    let mut insurance =
        fields.optional("insurance", POLICIES.read_by(policies)).unwrap_or_default();
    insurance.retain(|_| !fields.has_refused("bets") && !fields.has_refused("rules"));
    let dealer_errors = dealer_errors(fields);
    let decks = cards::decks(fields);
    let (_, stock) = cards::removed(fields, decks)?;
    Some(ReportedRound { cards: cards?, bets, insurance, dealer_errors, rules, stock })
}

fn one_or_many(value: Value<'_>) -> Vec<Value<'_>> {
    match value {
        Value::List(items) => items,
        one => vec![one],
    }
}

fn policies(value: Value<'_>) -> ParseResult<Vec<Policy>> {
    let items = one_or_many(value);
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

/// Any of the named values, each once, from a list or from text with commas.
fn named<T: Copy + PartialEq>(value: Value<'_>, names: &[(&str, T)]) -> ParseResult<Vec<T>> {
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
