//! The mistakes that people are known to make, and what each of them leads to.

use serde::Serialize;
use utoipa::ToSchema;

use crate::bomb::deck::card_at;
use crate::bomb::{Limits, Order, wrap};
use crate::game::{Area, Bets, Card, Rank, Winner};

/// A known mistake. Later releases may add some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    /// Another row of a table was read.
    WrongRow,
    /// A ratio that is exactly a row's bound was taken to the next row.
    RatioOnBound,
    /// Letters and digits were counted together.
    CountedAllCharacters,
    /// A was counted as 0.
    CountedFromZero,
    /// A sum was left past its range, or a total past its last digit.
    NotWrapped,
    #[serde(rename = "26_not_added")]
    OddNotAdded,
    #[serde(rename = "26_added_for_even")]
    EvenAdded,
    /// The digit itself was added to the letter.
    DigitAdded,
    SolvedNotAdded,
    SolvedAddedToFirstDeck,
    UnshuffledMissed,
    UnshuffledAssumed,
    /// One of the tied ports gave the column.
    TieNotAdded,
    WrongColor,
    WrongColumn,
    #[serde(rename = "modulo_52")]
    Modulo52,
    MultiplierAdded,
    /// The first index was multiplied before it was dealt.
    FirstCardSkipped,
    /// A later round was dealt from the top of the deck.
    DeckRestarted,
    /// A later round began with the last card of the one before.
    LastCardRepeated,
    /// The earlier rounds were taken to have four cards each.
    ThirdCardsNotCounted,
    /// A round was counted that was never dealt, such as a refused bet.
    RoundSkipped,
    /// The sums went on with a deck that had been replaced.
    DeckChangeMissed,
    /// Diamonds or spades were counted from the ace.
    SuitRunsBackwards,
    WrongSuit,
    /// Player got the first two cards.
    DealtInPairs,
    HandsSwapped,
    DrewOnNatural,
    PlayerDrawMisjudged,
    BankerDrawMisjudged,
    /// J, Q and K were counted as 11, 12 and 13.
    FacesCounted,
    ThirdCardLeftOut,
    /// Player was backed on a Banker win. The shortened manual says to, but a slip in a step that
    /// was not given can lead there too.
    ShortenedManual,
    /// Tie was backed with no chip on a side.
    TieAlone,
    /// A side was backed on a tie, with no chip on Tie.
    TieNotBacked,
    /// Tie or a pair was under a tenth of the minimum.
    SideBetMinimum,
    /// Tie or a pair was held to the table's maximum, and not to a tenth of it.
    SideBetMaximum,
    /// The chips of a refused bet were still on the felt.
    ChipsLeftOnFelt,
    Misstacked,
}

/// The decks that a slip in the first index gives in place of `order`. `solved` modules were solved
/// when that deck appeared.
pub(super) fn wrong_start_decks(order: Order, solved: u32) -> Vec<(Slip, Order)> {
    let Order::Shuffled { color, column, first } = order else { return Vec::new() };
    let less = |amount: u32| Order::Shuffled {
        color,
        column,
        first: wrap(u32::from(first) + 52 - amount % 52, 52),
    };
    // Letters run to 26, so only an odd digit takes a bomb's own part of the index past that.
    let odd = less(solved).first_index() > 26;
    let slips = [
        (Slip::SolvedNotAdded, less(solved)),
        (if odd { Slip::OddNotAdded } else { Slip::EvenAdded }, less(26)),
    ];
    slips.into_iter().filter(|(_, slipped)| *slipped != order).collect()
}

/// The indexes that follow `previous` in `order`, without end.
pub(super) fn indexes_after(order: Order, previous: Option<u8>) -> impl Iterator<Item = u8> {
    let after = move |index: &u8| Some(order.index_after(Some(*index)));
    std::iter::successors(Some(order.index_after(previous)), after)
}

/// The card at `index` for someone who counts every suit from its ace.
pub(super) fn card_counted_upwards(index: u8) -> Card {
    let card = card_at(index);
    Card::new(Rank::new((index - 1) % 13 + 1).unwrap_or(card.rank()), card.suit())
}

/// The slip behind a bet that the module refuses, if it is a known one.
pub(super) fn slip_behind_refusal(bets: Bets, limits: Limits) -> Option<Slip> {
    match (bets.on(Area::Player), bets.on(Area::Banker)) {
        (0, 0) => (bets.on(Area::Tie) > 0).then_some(Slip::TieAlone),
        (0, side) | (side, 0) if limits.stakes_on(Area::Player).contains(&side) => {
            bets.placed().find_map(|(area, dollars)| {
                let (least, most) = limits.stakes_on(area).into_inner();
                if dollars < least {
                    Some(Slip::SideBetMinimum)
                } else {
                    (dollars > most && dollars <= limits.max()).then_some(Slip::SideBetMaximum)
                }
            })
        }
        _ => None,
    }
}

/// The one slip that a bet on the wrong winner shows by itself.
pub(super) fn tie_not_backed(bets: Bets, winner: Winner) -> Option<Slip> {
    (winner == Winner::Tie && bets.on(Area::Tie) == 0).then_some(Slip::TieNotBacked)
}
