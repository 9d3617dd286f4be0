//! The steps from a deck to the bet on its next round.

use super::hands;
use crate::bomb::{Advice, CARDS_BEFORE_CHANGE, Deck, Limits, Order, Play};
use crate::game::{Card, Round, Side, Tally, Winner};
use crate::wording::{cards, counted, dollars, instruction, joined, side};

pub const PACK: &str = "Indexes 1-13 are A to K of hearts and 14-26 A to K of clubs; 27-39 run \
    backwards, K to A of diamonds, and 40-52 K to A of spades.";
pub const DEALING: &str = "The first and third cards go to Player, the second and fourth to Banker, and \
    any more are drawn.";
pub const POINTS: &str = "An ace is 1 point, 2 to 9 their number, and 10, J, Q and K none. A total \
    is the last digit of the sum.";
pub const NO_CARDS: &str = "Unlike in the shortened manual, a refused bet deals no cards.";
pub const TIE: &str = "Tie alone is refused, so Player holds a chip too, and gets it back. Unlike \
    in the shortened manual, Tie has a minimum, and each area is held to its limits alone.";
const PLAYER_DRAWS: &str = "Player draws on 0-5 and stands on 6 or 7.";

/// The rule that gives each index from the one before.
pub fn succession(order: Order) -> String {
    match order.multiplier() {
        Some(by) => format!(
            "Each index is the one before times {by}, modulo 53: the remainder after dividing by 53."
        ),
        None => "Each index is the one before plus 1.".into(),
    }
}

/// `29 x 31 = 899 = 16 x 53 + 51`, where `index` follows `previous`.
pub fn product(order: Order, previous: u32, index: u32) -> String {
    let Some(by) = order.multiplier() else { return format!("{previous} + 1 = {index}") };
    match previous * u32::from(by) {
        product @ ..53 => format!("{previous} x {by} = {product}"),
        product => format!("{previous} x {by} = {product} = {} x 53 + {index}", product / 53),
    }
}

/// A line for each round that `deck` has dealt.
pub fn earlier_rounds(deck: Deck) -> Vec<String> {
    let told = |(number, before): (u16, Deck)| {
        let play = before.play();
        format!(
            "Round {number} took indexes {}: {}",
            joined(&play.indexes, ", "),
            hands(&play.round)
        )
    };
    (1..=deck.position().rounds_played).zip(Deck::new(deck.order()).stages()).map(told).collect()
}

pub fn dealing(deck: Deck, play: &Play) -> Vec<String> {
    let (order, at) = (deck.order(), deck.position());
    let mut lines = vec![succession(order)];
    lines.extend(earlier_rounds(deck));
    if let Some(previous) = at.previous_card_index {
        let rounds = counted(at.rounds_played, "round");
        lines.extend([format!("After {rounds} the last index was {previous}."), NO_CARDS.into()]);
    }
    if order.multiplier().is_some() {
        let run: Vec<u8> = at.previous_card_index.into_iter().chain(play.indexes.clone()).collect();
        lines.extend(
            run.windows(2).map(|pair| product(order, pair[0].into(), pair[1].into()) + "."),
        );
    }
    lines.extend([
        PACK.into(),
        format!(
            "Indexes {} are {}.",
            joined(&play.indexes, ", "),
            joined(play.round.cards(), ", ")
        ),
        DEALING.into(),
    ]);
    lines
}

/// `Banker has 8S 3D: 8 + 3 = 11, so 1.`
pub fn added(who: Side, hand: &[Card]) -> String {
    let points = || hand.iter().map(|card| card.points());
    let sum: u8 = points().sum();
    let reduced = if sum > 9 { format!(", so {}", sum % 10) } else { String::new() };
    format!("{} has {}: {} = {sum}{reduced}.", side(who), cards(hand), joined(points(), " + "))
}

/// The total of a hand's first two cards.
fn first_total(round: &Round, who: Side) -> u8 {
    round.hand(who).cards().iter().take(2).map(|card| card.points()).sum::<u8>() % 10
}

/// Banker's row of the table for `total`, read off the drawing rules themselves.
fn bankers_row(total: u8) -> String {
    let draws = |third: &u8| {
        let tally = [0, total, 0, 0, *third].into_iter().fold(Tally::default(), Tally::with);
        tally.next_card_to().is_some()
    };
    let (against, stands): (Vec<u8>, Vec<u8>) = (0..10).partition(draws);
    match (&against[..], &stands[..]) {
        (_, []) => "always draws".into(),
        (_, [only]) => format!("draws unless it is {only}"),
        ([], _) => "never draws".into(),
        ([.., most], _) => format!("draws only if it is {}-{most}", against[0]),
    }
}

pub fn drawing(round: &Round) -> Vec<String> {
    let opening = |who| added(who, &round.hand(who).cards()[..2]);
    let mut lines = vec![POINTS.into(), opening(Side::Player), opening(Side::Banker)];
    if round.is_natural() {
        lines.push("An 8 or 9 on two cards is a natural, so nobody draws.".into());
    } else {
        lines.push(format!("Neither has a natural 8 or 9. {PLAYER_DRAWS}"));
        let total = first_total(round, Side::Banker);
        lines.push(match round.hand(Side::Player).cards().get(2) {
            None => "When Player stands, Banker draws on 0-5 and stands on 6 or 7.".into(),
            Some(third) => format!(
                "When Player draws, Banker goes by the value of that third card, here {}: on \
                 {total}, Banker {}.",
                third.points(),
                bankers_row(total)
            ),
        });
    }
    lines.extend([Side::Player, Side::Banker].map(|who| {
        let total = first_total(round, who);
        match round.hand(who).cards().get(2) {
            Some(third) => format!("{} draws on {total} and gets {third}.", side(who)),
            None => format!("{} stands on {total}.", side(who)),
        }
    }));
    lines
}

pub fn winner(round: &Round) -> Vec<String> {
    let mut lines: Vec<String> = [Side::Player, Side::Banker]
        .into_iter()
        .filter(|who| round.hand(*who).cards().len() > 2)
        .map(|who| added(who, round.hand(who).cards()))
        .collect();
    lines.push(format!("The higher total wins: {}", hands(round)));
    lines.extend(match round.winner() {
        Winner::Player => None,
        Winner::Banker => Some("The shortened manual bets on Player here, and loses.".into()),
        Winner::Tie => Some(TIE.into()),
    });
    lines
}

pub fn bet(limits: Limits, play: &Play) -> Vec<String> {
    vec![
        format!(
            "Any gain disarms the module, and {} is the smallest chip that reaches the minimum of {}.",
            dollars(limits.chip().into()),
            dollars(limits.min().into())
        ),
        instruction(&Advice::new(play, limits)),
        format!(
            "That makes {} cards dealt; past {CARDS_BEFORE_CHANGE} the deck is replaced.",
            play.after.position().cards_dealt
        ),
    ]
}
