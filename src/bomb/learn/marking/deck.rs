//! The steps from the bomb to the order of its deck.

use super::{AnswerKey, Mark, WrongAnswer, find_slip, wrong};
use crate::bomb::learn::slip::wrong_start_decks;
use crate::bomb::learn::{Answer, Letter, Slip, WorkingStep};
use crate::bomb::{Color, Column, DigitRule, LetterRule, Order, Setup, has_bob, wrap};

/// Marks a number. `slips` are the numbers that known slips lead to, likeliest first.
fn number(step: WorkingStep, given: u32, expected: u8, slips: Vec<(Slip, u32)>) -> Mark {
    if given == u32::from(expected) {
        return Ok(step);
    }
    let slip = find_slip(slips, |number| number == given);
    wrong(step, Answer::Number(given), Answer::Number(expected.into()), slip)
}

/// The answer of a learner who counts to `place` over letters and digits together.
fn counting_all_characters(
    serial: &str,
    place: Option<usize>,
    value: impl Fn(char) -> Option<u32>,
) -> Option<(Slip, u32)> {
    Some((Slip::CountedAllCharacters, value(serial.chars().nth(place?)?)?))
}

impl AnswerKey<'_> {
    pub(super) fn letter(&self, given: Letter) -> Mark {
        use LetterRule::{First, Last, Second, SecondToLast, Sum};
        let (serial, rule) = (self.setup.edgework.serial, self.setup.limits.letter_rule());
        let (text, expected) = (serial.to_string(), serial.letter(rule));
        let value = |c: char| c.is_ascii_alphabetic().then(|| Letter::Named(c).number());
        let mut slips = Vec::new();
        if rule == Sum {
            slips.push((Slip::NotWrapped, text.chars().filter_map(value).sum()));
            slips.push((Slip::NotWrapped, u32::from(expected % 26)));
        }
        let place = match rule {
            Second => Some(1),
            SecondToLast => Some(4),
            First | Last | Sum => None,
        };
        slips.extend(counting_all_characters(&text, place, value));
        if matches!(given, Letter::Numbered(_)) {
            slips.push((Slip::CountedFromZero, u32::from(expected - 1)));
        }
        let rows = [First, Second, SecondToLast, Last, Sum];
        slips.extend(rows.map(|row| (Slip::WrongRow, serial.letter(row).into())));
        number(WorkingStep::Letter, given.number(), expected, slips).map_err(|answer| WrongAnswer {
            given: Answer::Letter(given),
            expected: Answer::Letter(given.in_same_form(expected)),
            ..answer
        })
    }

    pub(super) fn digit(&self, given: u32) -> Mark {
        use DigitRule::{First, Last, Second, SecondToLast, Sum};
        let (serial, limits) = (self.setup.edgework.serial, self.setup.limits);
        let (text, rule) = (serial.to_string(), limits.digit_rule());
        let value = |c: char| c.to_digit(10);
        let (place, bound) = match rule {
            First => (None, Some((50, Second))),
            Second => (Some(1), Some((100, SecondToLast))),
            SecondToLast => (Some(4), Some((200, Last))),
            Last => (None, Some((500, Sum))),
            Sum => (None, None),
        };
        let mut slips = match bound {
            None => vec![(Slip::NotWrapped, text.chars().filter_map(value).sum())],
            Some((ratio, next)) if limits.max() == limits.min() * ratio => {
                vec![(Slip::RatioOnBound, serial.digit(next).into())]
            }
            Some(_) => Vec::new(),
        };
        slips.extend(counting_all_characters(&text, place, value));
        let rows = [First, Second, SecondToLast, Last, Sum];
        slips.extend(rows.map(|row| (Slip::WrongRow, serial.digit(row).into())));
        number(WorkingStep::Digit, given, serial.digit(rule), slips)
    }

    /// The decks that a slip before or in the first index leads to.
    pub(super) fn wrong_start_decks(&self) -> Vec<(Slip, Order)> {
        let Setup { edgework, limits, color, solved } = self.setup;
        let solved = solved.unwrap_or(0);
        let mut orders = wrong_start_decks(self.deck.order(), solved);
        if edgework.leaves_decks_unshuffled() {
            let first = Order::first_index_for(edgework.serial, *limits, solved);
            let column = edgework.ports.column();
            orders.push((Slip::UnshuffledMissed, Order::Shuffled { color: *color, column, first }));
        } else if edgework.ports.let_bob_decide() || has_bob(edgework.lit.as_deref()) {
            orders.push((Slip::UnshuffledAssumed, Order::Unshuffled));
        }
        orders
    }

    /// The decks that a slip in the column or the multiplier leads to.
    pub(super) fn wrong_multiplier_decks(&self) -> Vec<(Slip, Order)> {
        let Order::Shuffled { color, column, first } = self.deck.order() else { return Vec::new() };
        let across = |slip, column| (slip, Order::Shuffled { color, column, first });
        // With the column answered rightly, the tie was added up rightly too.
        let tied =
            self.setup.edgework.ports.leading_columns().filter(|_| self.working.column.is_none());
        tied.map(|column| across(Slip::TieNotAdded, column))
            .chain(Column::all().map(|column| across(Slip::WrongColumn, column)))
            .chain(
                Color::ALL
                    .map(|color| (Slip::WrongColor, Order::Shuffled { color, column, first })),
            )
            .filter(|(_, order)| *order != self.deck.order())
            .collect()
    }

    pub(super) fn first_card_index(&self, given: u32) -> Mark {
        let Setup { edgework, limits, solved, .. } = self.setup;
        let expected = self.deck.order().first_index();
        let mut slips: Vec<(Slip, u32)> = self
            .wrong_start_decks()
            .iter()
            .map(|(slip, order)| (*slip, order.first_index().into()))
            .collect();
        if self.deck.order() != Order::Unshuffled {
            let letter = u32::from(edgework.serial.letter(limits.letter_rule()));
            let digit = u32::from(edgework.serial.digit(limits.digit_rule()));
            let count = solved.unwrap_or(0);
            slips.extend([
                (Slip::NotWrapped, letter + digit % 2 * 26 + count),
                (Slip::NotWrapped, u32::from(expected % 52)),
                (Slip::DigitAdded, letter + digit + count),
            ]);
            if solved.is_none() {
                // The game's own bombs hold up to 11 modules.
                let added = |count: u32| u32::from(wrap(u32::from(expected) + count, 52));
                slips.extend((1..=10).map(|count| (Slip::SolvedAddedToFirstDeck, added(count))));
            }
        }
        number(WorkingStep::FirstCardIndex, given, expected, slips)
    }

    pub(super) fn column(&self, given: u32) -> Mark {
        let ports = self.setup.edgework.ports;
        let expected = ports.column().number();
        let tied = || ports.leading_columns().map(|column| u32::from(column.number()));
        let mut slips =
            vec![(Slip::NotWrapped, tied().sum()), (Slip::NotWrapped, (expected % 6).into())];
        if ports.total() > ports.modded() {
            slips.extend(tied().map(|column| (Slip::TieNotAdded, column)));
        }
        number(WorkingStep::Column, given, expected, slips)
    }

    pub(super) fn multiplier(&self, given: u32) -> Mark {
        let step = WorkingStep::Multiplier;
        let Some(expected) = self.deck.order().multiplier() else {
            return wrong(
                step,
                Answer::Number(given),
                Answer::Nothing,
                Some(Slip::UnshuffledMissed),
            );
        };
        let slips = self.wrong_multiplier_decks().into_iter();
        let slips = slips.filter_map(|(slip, order)| Some((slip, order.multiplier()?.into())));
        number(step, given, expected, slips.collect())
    }
}
